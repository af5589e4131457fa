"""Four in a row, on seven columns of six, seven or eight rows."""

from firmware_sim.games.four_in_a_row.rules import FourInARow

VARIANTS = {rules.name: rules for rules in map(FourInARow, (6, 7, 8))}

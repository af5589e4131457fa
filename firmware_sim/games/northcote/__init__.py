"""Northcote's game: Nim in disguise, played on the gaps between pairs of pieces."""

from firmware_sim.games.northcote.rules import Northcote

VARIANTS = {Northcote.name: Northcote()}

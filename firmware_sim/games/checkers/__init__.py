"""Checkers, which is English draughts."""

from firmware_sim.games.checkers.rules import Checkers

VARIANTS = {"checkers": Checkers()}

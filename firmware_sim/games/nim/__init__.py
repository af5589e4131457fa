"""Nim, in which the last stone wins or loses."""

from firmware_sim.games.nim.rules import Nim

VARIANTS = {rules.name: rules for rules in (Nim(), Nim(last_stone_loses=True))}

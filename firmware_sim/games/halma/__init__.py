"""Halma and its relatives. The rules are plain Python, written to read like the manual."""

from firmware_sim.games.halma.variants import VARIANTS

__all__ = ["VARIANTS"]

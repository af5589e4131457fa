"""The scale of scores, shared by the search and its table."""

from firmware_sim.engine.interface import WIN_SCORE

INFINITE = WIN_SCORE + 1

DECISIVE = WIN_SCORE - 1000
"""Scores beyond this are wins or losses that the search has seen to the end."""

"""Teaches checkers by self-play, and computes its endgame tables."""

"""Teaches the 8×8 engine's network by self-play."""

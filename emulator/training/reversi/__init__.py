"""Teaches Reversi's patterns by self-play."""

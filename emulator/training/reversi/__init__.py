"""Trains Reversi's pattern weights by self-play."""

"""Trains the checkers network by self-play, and computes the endgame tablebase."""

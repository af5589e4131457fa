"""Trains the Halma engines' networks by self-play. All boards learn in the same way."""

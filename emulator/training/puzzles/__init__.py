"""Finds puzzles in games that the levels play, and makes the shipped set of them."""

"""Halma and its relatives in plain Python, written to read like the manual."""

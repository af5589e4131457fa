"""Puzzles: where they come from, which one is next, and how an answer is judged."""

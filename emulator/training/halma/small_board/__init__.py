"""The games that teach the 8×8 engine."""

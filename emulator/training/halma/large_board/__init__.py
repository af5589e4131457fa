"""The games that teach the larger boards' engine."""

"""Self-play and trainers for the large boards' networks."""

"""Self-play and the trainer for the 8×8 network."""

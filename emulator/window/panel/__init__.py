"""The panel beside the device: the players, the moves, and the review."""

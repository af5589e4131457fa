"""Judges the moves of a game with an engine. `firmware_sim.teaching` grades and explains them."""

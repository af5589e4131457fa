"""Follows a game from what a board senses.

`sensing` debounces the scans, `recognition` finds the move that a sensed position shows, `presses`
enters it on the device, and `tracker` decides when each of these is due.
"""

"""The virtual hardware, one part to a file. None of it knows a rule of the game."""

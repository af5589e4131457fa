"""What the engine thinks of the moves of a game."""

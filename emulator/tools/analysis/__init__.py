"""What the engine thinks of a finished game."""

"""The opponent for 16×16 Halma and Chinese checkers. `engine.create` is the way in."""

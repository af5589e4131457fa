"""The engine for the handheld's 8×8 Halma. docs/games/halma.md describes it."""

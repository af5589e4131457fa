"""The engine for the handheld's 8×8 Halma. docs/engine.md describes it."""

"""The compiled chess engine. docs/games/chess-engine.md describes it."""

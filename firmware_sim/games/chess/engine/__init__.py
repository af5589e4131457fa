"""The compiled chess engine. docs/games/chess.md describes it."""

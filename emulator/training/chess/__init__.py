"""Trains the chess network on Stockfish's scores. docs/training.md describes the method."""

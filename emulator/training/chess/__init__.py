"""Teaches the chess network from Stockfish's scores. docs/training.md describes the method."""

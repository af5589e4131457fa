"""Chess. python-chess knows its rules, FEN and SAN."""

from firmware_sim.games.chess.rules import Chess

VARIANTS = {"chess": Chess()}

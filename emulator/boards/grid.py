"""The 8×8 squares of the boards that sense pieces."""

from firmware_sim.core.board import grid

_BOARD = grid(8, 8)

FILES = "ABCDEFGH"
SQUARES = tuple(_BOARD.points)
"""In reading order, from a8 to h1."""

POINTS = _BOARD.points
OPPOSITE = {square: _BOARD.opposite(square) for square in SQUARES}

"""The 8×8 squares of the boards that sense pieces."""

from collections.abc import Mapping
from typing import TypeVar

from firmware_sim.core.board import Square, grid

_Content = TypeVar("_Content")

GRID = grid(8, 8)
FILES = "ABCDEFGH"
SQUARES = tuple(GRID.points)
"""In reading order, from a8 to h1."""

POINTS = GRID.points
OPPOSITE = {square: GRID.opposite(square) for square in SQUARES}


def half_turn(squares: Mapping[Square, _Content]) -> dict[Square, _Content]:
    """The same contents, on the board turned by 180 degrees."""
    return {OPPOSITE[square]: content for square, content in squares.items()}


def from_bitmap(ranks: bytes) -> frozenset[Square]:
    """The squares that are set in eight bytes: rank 8 first, with file a in bit 7."""
    bits = f"{int.from_bytes(ranks):064b}"
    return frozenset(square for square, bit in zip(SQUARES, bits, strict=True) if bit == "1")

"""The board as 64 bits, as one side sees it.

Each side's stones are kept in that side's own view: its home corner is bit 0 and its goal corner
bit 63. Reversing the bits gives the other view. So no compiled code knows a colour: a
position is `own`, the stones of the side to move, and `rival`, and a move swaps the two.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

Bitboard: TypeAlias = int
"""Signed, because numba turns a sum of signed and unsigned words into a float."""

STONES = 10
MAX_JUMPS = 8


def bitboard(squares: Iterable[int]) -> Bitboard:
    bits = sum(1 << square for square in squares)
    return bits - (bits >> 63 << 64)


def squares_where(holds: Callable[[int, int], bool]) -> Bitboard:
    """The squares whose row and column pass a test."""
    return bitboard(square for square in range(64) if holds(*divmod(square, 8)))


ANYWHERE = bitboard(range(64))
HOME = squares_where(lambda row, column: row + column <= 3)
GOAL = squares_where(lambda row, column: row + column >= 11)

PROGRESS = np.array([sum(divmod(square, 8)) for square in range(64)])
"""The diagonal that a square lies on: 0 in the home corner, 14 in the goal corner."""

FROM_DIAGONAL = np.array(
    [bitboard(np.flatnonzero(diagonal <= PROGRESS).tolist()) for diagonal in range(16)]
)
"""For each diagonal, the squares on it and beyond it."""

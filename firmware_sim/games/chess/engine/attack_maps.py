"""Attack maps of many positions at once, as arrays of bitboards.

The same code serves the thirty moves of one position in play, and millions in training. Sliding
pieces use Kogge-Stone fills: https://www.chessprogramming.org/Kogge-Stone_Algorithm
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

Bitboards: TypeAlias = NDArray[np.uint64]
Men: TypeAlias = NDArray[np.uint64]
"""One side's bitboards: by kind from pawn to king, and by position."""

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
VALUES = (1, 3, 3, 5, 9, 0)

_STRAIGHT = (0, 1), (0, -1), (1, 0), (-1, 0)
_DIAGONAL = (1, 1), (1, -1), (-1, 1), (-1, -1)
_JUMPS = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)
_STEPS = {KNIGHT: _JUMPS, KING: _STRAIGHT + _DIAGONAL}
_RAYS = {BISHOP: _DIAGONAL, ROOK: _STRAIGHT, QUEEN: _STRAIGHT + _DIAGONAL}
_LANDINGS = {
    files: np.uint64(sum(chess.BB_FILES[max(files, 0) : 8 + min(files, 0)]))
    for files in range(-2, 3)
}
"""Where a step by this many files can end without leaving the board at its side."""


class Attacks(NamedTuple):
    """The squares that one side attacks or defends."""

    by_kind: Men
    once: Bitboards
    """At least once."""
    twice: Bitboards


def attacks_of(men: Men, occupied: Bitboards, forward: int) -> Attacks:
    """`forward` is 1 if these pawns move up the board, and otherwise -1."""
    by_kind, once, twice = np.zeros_like(men), np.zeros_like(occupied), np.zeros_like(occupied)
    for kind, squares in _directions(men, ~occupied, forward):
        by_kind[kind] |= squares
        twice |= once & squares
        once |= squares
    return Attacks(by_kind, once, twice)


def union(men: Men) -> Bitboards:
    joined: Bitboards = np.bitwise_or.reduce(men)
    return joined


def count(squares: Bitboards) -> NDArray[np.int64]:
    """The population count: https://www.chessprogramming.org/Population_Count"""
    for width, mask in ((1, 0x5555555555555555), (2, 0x3333333333333333), (4, 0x0F0F0F0F0F0F0F0F)):
        squares = (squares & np.uint64(mask)) + (squares >> np.uint64(width) & np.uint64(mask))
    return (squares * np.uint64(0x0101010101010101) >> np.uint64(56)).astype(np.int64)


def planes(men: Men) -> NDArray[np.uint8]:
    """By position: 64 zeros and ones for each of the bitboards."""
    as_bytes = np.ascontiguousarray(men.T, dtype="<u8").view(np.uint8)
    return np.unpackbits(as_bytes, axis=1, bitorder="little")


def _directions(men: Men, empty: Bitboards, forward: int) -> Iterator[tuple[int, Bitboards]]:
    """Each kind's attacks in each direction. In none of these is a square attacked twice."""
    for kind, steps in {PAWN: ((-1, forward), (1, forward)), **_STEPS}.items():
        for files, ranks in steps:
            yield kind, _shifted(men[kind], files + 8 * ranks) & _LANDINGS[files]
    for kind, rays in _RAYS.items():
        for files, ranks in rays:
            step, filled, free = files + 8 * ranks, men[kind], empty & _LANDINGS[files]
            for length in (step, 2 * step, 4 * step):
                filled = filled | free & _shifted(filled, length)
                free = free & _shifted(free, length)
            yield kind, _shifted(filled, step) & _LANDINGS[files]


def _shifted(squares: Bitboards, step: int) -> Bitboards:
    return squares << np.uint64(step) if step > 0 else squares >> np.uint64(-step)

"""The squares that each kind of piece attacks.

For sliding pieces, one multiplication gathers the six inner squares of a line into an index
(https://www.chessprogramming.org/Kindergarten_Bitboards). The tables fill 8 kB, which leaves the
processor's caches to the network.
"""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from firmware_sim.games.chess.engine.encoding import (
    BISHOP,
    FILE_A,
    FILE_H,
    KNIGHT,
    ROOK,
    WHITE,
    Bitboard,
    signed,
)
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import shift_right
from firmware_sim.jit.structs import Array

_Step = tuple[int, int]
_RANK, _FILE, _DIAGONAL, _ANTIDIAGONAL = (
    [(files, ranks), (-files, -ranks)] for files, ranks in ((1, 0), (0, 1), (1, 1), (1, -1))
)
_EVERY_WAY = _RANK + _FILE + _DIAGONAL + _ANTIDIAGONAL
_LEAPS = [(files, ranks) for files in range(-2, 3) for ranks in range(-2, 3)]

_GATHER_FILES = 0x0202020202020202
_GATHER_RANKS = 0x0004081020408000


def _ray(square: int, step: _Step, occupied: int) -> Iterator[int]:
    file, rank = square % 8, square // 8
    while 0 <= (file := file + step[0]) < 8 and 0 <= (rank := rank + step[1]) < 8:
        yield 8 * rank + file
        if occupied >> 8 * rank + file & 1:
            return


def _reach(square: int, steps: Iterable[_Step], occupied: int = 0) -> Bitboard:
    return signed(sum(1 << each for step in steps for each in _ray(square, step, occupied)))


def _by_square(steps: list[_Step], occupied: int = 0) -> Array:
    return np.array([_reach(square, steps, occupied) for square in range(64)], np.int64)


def _squares_between() -> Array:
    table = np.zeros((64, 64), np.int64)
    for square, step in product(range(64), _EVERY_WAY):
        passed = 0
        for other in _ray(square, step, 0):
            table[square, other] = signed(passed)
            passed |= 1 << other
    return table


_BETWEEN = _squares_between()
_KNIGHT = _by_square([step for step in _LEAPS if abs(step[0] * step[1]) == 2], -1)
_KING = _by_square(_EVERY_WAY, -1)
_RANKS, _DIAGONALS, _ANTIDIAGONALS = map(_by_square, (_RANK, _DIAGONAL, _ANTIDIAGONAL))

# By place in a line and its inner squares: the attacks on the first rank, which are then copied to
# every rank, or turned into the a-file.
_IN_LINE = np.array([[_reach(file, _RANK, 2 * six) for six in range(64)] for file in range(8)])
_ON_EVERY_RANK = _IN_LINE * FILE_A
_ON_FILE_A = np.sum([(_IN_LINE >> place & 1) << 8 * place for place in range(8)], axis=0)


@inner(forceinline=True)
def knight_attacks(square: int) -> Bitboard:
    return int(_KNIGHT[square & 63])


@inner(forceinline=True)
def king_attacks(square: int) -> Bitboard:
    return int(_KING[square & 63])


@inner(forceinline=True)
def ahead(side: int, squares: Bitboard) -> Bitboard:
    """The squares one rank further on, as this side's pawns go."""
    return squares << 8 if side == WHITE else shift_right(squares, 8)


@inner(forceinline=True)
def pawn_attacks(side: int, pawns: Bitboard) -> Bitboard:
    return ahead(side, shift_right(pawns & ~FILE_A, 1) | (pawns & ~FILE_H) << 1)


@inner(forceinline=True)
def _across_files(square: int, line: Bitboard, occupied: Bitboard) -> Bitboard:
    return int(
        line & _ON_EVERY_RANK[square & 7, shift_right((occupied & line) * _GATHER_FILES, 58)]
    )


@inner(forceinline=True)
def bishop_attacks(square: int, occupied: Bitboard) -> Bitboard:
    diagonal = _across_files(square, _DIAGONALS[square & 63], occupied)
    return diagonal | _across_files(square, _ANTIDIAGONALS[square & 63], occupied)


@inner(forceinline=True)
def rook_attacks(square: int, occupied: Bitboard) -> Bitboard:
    file = square & 7
    six = shift_right((occupied >> file & FILE_A) * _GATHER_RANKS, 58)
    on_file: Bitboard = _ON_FILE_A[square >> 3 & 7, six] << file
    return on_file | _across_files(square, _RANKS[square & 63], occupied)


@inner(forceinline=True)
def piece_attacks(kind: int, square: int, occupied: Bitboard) -> Bitboard:
    """The squares that a knight, bishop, rook or queen attacks."""
    if kind == KNIGHT:
        return knight_attacks(square)
    diagonal = 0 if kind == ROOK else bishop_attacks(square, occupied)
    return diagonal if kind == BISHOP else diagonal | rook_attacks(square, occupied)


@inner(forceinline=True)
def between(first: int, second: int) -> Bitboard:
    """The squares strictly between two that share a line; otherwise none."""
    return int(_BETWEEN[first & 63, second & 63])

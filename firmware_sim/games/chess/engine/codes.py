"""Pieces, squares and moves as the integers that compiled code works with.

Squares count from a1 = 0 along the ranks, and a bitboard is a signed word with a bit for each.
A piece is its kind × 2 + its side, and a placement is piece × 64 + square.
A move is origin + target × 64 + the kind that it promotes to × 4096. Castling is the king's move.
"""

from typing import TypeAlias

Bitboard: TypeAlias = int

WHITE, BLACK = 0, 1
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
EMPTY = 12

PLACEMENTS = 64 * EMPTY
NOWHERE = PLACEMENTS
"""The placement of nothing."""

NO_MOVE = 0
MOVE_BITS = 15
MOVE_MASK = (1 << MOVE_BITS) - 1
PATH_MASK = 4095


def signed(word: int) -> Bitboard:
    return (word + (1 << 63)) % (1 << 64) - (1 << 63)


EVERYWHERE = -1
FILE_A = 0x0101010101010101
FILE_H = signed(FILE_A << 7)
BACK_RANKS = signed(0xFF000000000000FF)
LIGHT_SQUARES = 0x55AA55AA55AA55AA

"""Pieces, squares and moves as the integers that compiled code works with.

Squares count from a1 = 0 along the ranks, and a bitboard is a signed word with a bit for each
(https://www.chessprogramming.org/Bitboards). A piece is its kind × 2 + its side. A feature is a
piece on a square, numbered piece × 64 + square; it indexes the network's weights and the Zobrist
keys. A move is origin + target × 64 + the kind that it promotes to × 4096. Castling is the king's
move.
"""

from typing import TypeAlias

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move
from firmware_sim.games.chess.translation import NUMBERS, PIECES, SQUARES

Bitboard: TypeAlias = int

WHITE, BLACK = 0, 1
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
EMPTY = 12

FEATURES = 64 * EMPTY
NO_FEATURE = FEATURES
"""Stands where a move changes no further piece."""

NO_MOVE = 0
MOVE_BITS = 15
MOVE_MASK = (1 << MOVE_BITS) - 1
FROM_TO_MASK = 4095


def signed(word: int) -> Bitboard:
    """A 64-bit pattern as the signed integer that compiled code takes."""
    return (word + (1 << 63)) % (1 << 64) - (1 << 63)


EVERYWHERE = -1
FILE_A = 0x0101010101010101
FILE_H = signed(FILE_A << 7)
BACK_RANKS = signed(0xFF000000000000FF)
LIGHT_SQUARES = 0x55AA55AA55AA55AA


_KINDS = "PNBRQK"
PIECE_CODES = {piece: 2 * _KINDS.index(piece.kind) + (piece.side is Side.BLACK) for piece in PIECES}


def encode_move(move: Move) -> int:
    promotion = _KINDS.index(move.choice or "P")
    return NUMBERS[move.origin] | NUMBERS[move.target] << 6 | promotion << 12


def decode_move(move: int) -> Move:
    promotion = _KINDS[move >> 12] if move >> 12 else ""
    return Move((SQUARES[move & 63], SQUARES[move >> 6 & 63]), promotion)

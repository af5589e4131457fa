"""A position in compiled code. A move makes a new one, and nothing is ever unmade.

See https://www.chessprogramming.org/Copy-Make.
"""

from typing import Annotated

import numpy as np

from firmware_sim.core.board import Side
from firmware_sim.core.position import Position
from firmware_sim.games.chess.engine.attacks import (
    bishop_attacks,
    king_attacks,
    knight_attacks,
    pawn_attacks,
    rook_attacks,
)
from firmware_sim.games.chess.engine.encoding import (
    BISHOP,
    EMPTY,
    FEATURES,
    KING,
    KNIGHT,
    NO_FEATURE,
    NO_MOVE,
    PAWN,
    PIECE_CODES,
    QUEEN,
    ROOK,
    Bitboard,
    signed,
)
from firmware_sim.games.chess.translation import NUMBERS
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import lowest_bit, shift_right
from firmware_sim.jit.structs import Array
from firmware_sim.jit.vectors import loader, store
from firmware_sim.search.chance import random_words

SIDES = 6
"""Where the two sides' bitboards follow those of the kinds."""

PAWNS_KEY = 2
_MAX_HALFMOVE_CLOCK = 1000

_ZOBRIST_KEYS = random_words("chess", FEATURES)
_BLACK_KEY, _RIGHTS_FACTOR = random_words("chess rights", 2).tolist()
_load_words, _load_squares, _load_keys = loader(8), loader(64), loader(4)


class Board:
    bitboards: Annotated[Array, np.int64, 8]
    """One for each kind of piece, then one for each side."""
    squares: Annotated[Array, np.int8, 64]
    partial_keys: Annotated[Array, np.int64, 4]
    """Zobrist keys of White's pieces, Black's pieces, and all pawns, for the correction history."""
    key: int
    """The Zobrist key (https://www.chessprogramming.org/Zobrist_Hashing)."""
    turn: int
    castling: Bitboard
    """The rooks that may still castle."""
    en_passant: Bitboard
    """The square on which a pawn could capture en passant, pins aside."""
    halfmove_clock: int
    """Plies since a capture or a pawn's move."""
    checkers: Bitboard

    # The features that the last move changed: the mover before and after, what it captured, and
    # the rook after castling. The last two may be NO_FEATURE; after a null move, all are.
    left: int
    reached: int
    removed: int
    added: int

    # Known only after `find_threats_and_pins` and `find_check_squares`.
    check_squares: Annotated[Array, np.int64, 8]
    """By kind: the squares from which it would check the rival's king."""
    pinned: Bitboard
    threats: Bitboard
    """The squares that the rival attacks."""


@inner(forceinline=True)
def occupied(board: Board) -> Bitboard:
    return int(board.bitboards[SIDES] | board.bitboards[SIDES + 1])


@inner(forceinline=True)
def pieces_of(board: Board, side: int) -> Bitboard:
    return int(board.bitboards[SIDES + (side & 1)])


@inner(forceinline=True)
def pieces_of_kind(board: Board, kind: int) -> Bitboard:
    return int(board.bitboards[kind & 7])


@inner(forceinline=True)
def piece_on(board: Board, square: int) -> int:
    """The piece on a square. Only the low six bits count, so a move stands for its origin."""
    return int(board.squares[square & 63] & 15)


@inner(forceinline=True)
def king_of(board: Board, side: int) -> int:
    return lowest_bit(pieces_of_kind(board, KING) & pieces_of(board, side))


@inner(forceinline=True)
def sliding_attackers(board: Board, square: int, blockers: Bitboard) -> Bitboard:
    queens = pieces_of_kind(board, QUEEN)
    diagonal = bishop_attacks(square, blockers) & (pieces_of_kind(board, BISHOP) | queens)
    return diagonal | rook_attacks(square, blockers) & (pieces_of_kind(board, ROOK) | queens)


@inner(forceinline=True)
def attackers(board: Board, square: int, blockers: Bitboard) -> Bitboard:
    """The pieces of both sides that attack a square."""
    pawns = pawn_attacks(0, 1 << square) & pieces_of(board, 1)
    pawns |= pawn_attacks(1, 1 << square) & pieces_of(board, 0)
    return (
        pawns & pieces_of_kind(board, PAWN)
        | knight_attacks(square) & pieces_of_kind(board, KNIGHT)
        | king_attacks(square) & pieces_of_kind(board, KING)
        | sliding_attackers(board, square, blockers)
    )


@inner(forceinline=True)
def checks_directly(board: Board, move: int) -> bool:
    """Whether the moved piece gives check. Discovered checks are not seen."""
    return bool(board.check_squares[piece_on(board, move) >> 1] >> (move >> 6 & 63) & 1)


@inner(forceinline=True)
def _toggle(board: Board, feature: int) -> None:
    """Put a piece on its square or take it off, in the bitboards and the keys."""
    piece, bit = feature >> 6 & 15, 1 << (feature & 63)
    board.bitboards[piece >> 1] ^= bit
    board.bitboards[SIDES + (piece & 1)] ^= bit
    board.partial_keys[piece & 1 if piece >> 1 else PAWNS_KEY] ^= _ZOBRIST_KEYS[feature & 1023]


@inner(forceinline=True)
def _set_key_and_checkers(board: Board) -> None:
    rights = (board.castling | board.en_passant) * (_RIGHTS_FACTOR | 1)
    rights ^= shift_right(rights, 32) ^ -board.turn & _BLACK_KEY
    board.key = (
        board.partial_keys[0] ^ board.partial_keys[1] ^ board.partial_keys[PAWNS_KEY] ^ rights
    )
    checkers = attackers(board, king_of(board, board.turn), occupied(board))
    board.checkers = checkers & pieces_of(board, board.turn ^ 1)


@typed()
def derive(board: Board) -> None:
    """Work out the bitboards, keys and checkers from squares, turn, castling and en passant."""
    for index in range(8):
        board.bitboards[index] = board.partial_keys[index & 3] = 0
    for square in range(64):
        if piece_on(board, square) != EMPTY:
            _toggle(board, 64 * piece_on(board, square) + square)
    _set_key_and_checkers(board)


def set_position(board: Board, position: Position) -> None:
    squares = [EMPTY] * 64
    for square, piece in position.pieces.items():
        squares[NUMBERS[square]] = PIECE_CODES[piece]
    board.squares[:] = squares
    castling, en_passant, halfmove_clock = position.rest
    board.turn = position.turn is Side.BLACK
    board.castling = signed(castling)
    board.en_passant = 0 if en_passant is None else 1 << en_passant
    board.halfmove_clock = min(halfmove_clock, _MAX_HALFMOVE_CLOCK)
    derive(board)


@inner()
def make(board: Board, move: int, child: Board) -> None:
    """Fill `child` with the position after a legal move, or after a null move for NO_MOVE."""
    store(child.bitboards, _load_words(board.bitboards))
    store(child.squares, _load_squares(board.squares))
    store(child.partial_keys, _load_keys(board.partial_keys))
    side, castling, halfmove_clock, en_passant = (
        board.turn,
        board.castling,
        board.halfmove_clock + 1,
        0,
    )
    left = reached = removed = added = NO_FEATURE
    if move != NO_MOVE:
        origin, target = move & 63, move >> 6 & 63
        piece, taken_on = piece_on(board, origin), target
        placed = 2 * (move >> 12) + side if move >> 12 else piece
        castling &= ~(1 << origin | 1 << target)
        if piece >> 1 == PAWN:
            halfmove_clock = 0
            if 1 << target == board.en_passant:
                taken_on = target ^ 8
            elif origin ^ target == 16:
                takers = pawn_attacks(side, 1 << (target ^ 8)) & pieces_of_kind(board, PAWN)
                en_passant = 1 << (target ^ 8) if takers & pieces_of(board, side ^ 1) else 0
        elif piece >> 1 == KING:
            castling &= ~(0xFF << 56 * side)
            if abs(target - origin) == 2:
                taken_on = origin + 3 if target > origin else origin - 4
                added = 64 * (2 * ROOK + side) + (origin + target >> 1)
                child.squares[added & 63] = 2 * ROOK + side
                _toggle(child, added)
        if piece_on(board, taken_on) != EMPTY:
            removed = 64 * piece_on(board, taken_on) + taken_on
            child.squares[taken_on & 63] = EMPTY
            _toggle(child, removed)
            if added == NO_FEATURE:
                halfmove_clock = 0
        left, reached = 64 * piece + origin, 64 * placed + target
        child.squares[origin], child.squares[target] = EMPTY, placed
        _toggle(child, left)
        _toggle(child, reached)
    child.turn, child.castling, child.halfmove_clock, child.en_passant = (
        side ^ 1,
        castling,
        halfmove_clock,
        en_passant,
    )
    child.left, child.reached, child.removed, child.added = left, reached, removed, added
    _set_key_and_checkers(child)

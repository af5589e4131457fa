"""A position in compiled code, and the position after a move. Nothing is ever taken back."""

from typing import Annotated

import numpy as np

from firmware_sim.games.chess.engine.attacks import (
    bishop_attacks,
    king_attacks,
    knight_attacks,
    pawn_attacks,
    rook_attacks,
)
from firmware_sim.games.chess.engine.codes import (
    BISHOP,
    EMPTY,
    KING,
    KNIGHT,
    NO_MOVE,
    NOWHERE,
    PAWN,
    PLACEMENTS,
    QUEEN,
    ROOK,
    Bitboard,
)
from firmware_sim.search.chance import draw
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.intrinsics import lowest_bit, shift_right
from firmware_sim.search.records import Array
from firmware_sim.search.vectors import loader, store

SIDES = 6
"""Where the two sides' bitboards follow those of the kinds."""

PAWNS_KEY = 2

_KEYS = draw("chess", PLACEMENTS)
_BLACK_KEY, _RIGHTS_FACTOR = draw("chess rights", 2).tolist()
_load_words, _load_squares, _load_keys = loader(8), loader(64), loader(4)


class Board:
    sets: Annotated[Array, np.int64, 8]
    squares: Annotated[Array, np.int8, 64]
    part_keys: Annotated[Array, np.int64, 4]
    """Of White's pieces, Black's pieces, and all pawns."""
    key: int
    turn: int
    castling: Bitboard
    """The rooks that may still castle."""
    passant: Bitboard
    """Where a pawn stands ready to capture en passant, if that does not expose its king."""
    clock: int
    """Plies since a capture or a pawn's move."""
    checkers: Bitboard

    # The placements that the last move changed. The last two may be NOWHERE; after a pass, all.
    left: int
    reached: int
    removed: int
    added: int

    # Known only after `survey` and `survey_checks`.
    checking: Annotated[Array, np.int64, 8]
    """By kind: the squares from which it would check the rival's king."""
    pinned: Bitboard
    threats: Bitboard


@inner(forceinline=True)
def occupied(board: Board) -> Bitboard:
    return int(board.sets[SIDES] | board.sets[SIDES + 1])


@inner(forceinline=True)
def men_of(board: Board, side: int) -> Bitboard:
    return int(board.sets[SIDES + (side & 1)])


@inner(forceinline=True)
def all_of(board: Board, kind: int) -> Bitboard:
    return int(board.sets[kind & 7])


@inner(forceinline=True)
def piece_on(board: Board, square: int) -> int:
    """Only the low six bits count, so a move stands for its origin."""
    return int(board.squares[square & 63] & 15)


@inner(forceinline=True)
def king_of(board: Board, side: int) -> int:
    return lowest_bit(all_of(board, KING) & men_of(board, side))


@inner(forceinline=True)
def sliding_attackers(board: Board, square: int, blockers: Bitboard) -> Bitboard:
    queens = all_of(board, QUEEN)
    slanting = bishop_attacks(square, blockers) & (all_of(board, BISHOP) | queens)
    return slanting | rook_attacks(square, blockers) & (all_of(board, ROOK) | queens)


@inner(forceinline=True)
def attackers(board: Board, square: int, blockers: Bitboard) -> Bitboard:
    """Of both sides."""
    pawns = pawn_attacks(0, 1 << square) & men_of(board, 1)
    pawns |= pawn_attacks(1, 1 << square) & men_of(board, 0)
    return (
        pawns & all_of(board, PAWN)
        | knight_attacks(square) & all_of(board, KNIGHT)
        | king_attacks(square) & all_of(board, KING)
        | sliding_attackers(board, square, blockers)
    )


@inner(forceinline=True)
def checks_directly(board: Board, move: int) -> bool:
    return bool(board.checking[piece_on(board, move) >> 1] >> (move >> 6 & 63) & 1)


@inner(forceinline=True)
def _toggle(board: Board, placement: int) -> None:
    piece, bit = placement >> 6 & 15, 1 << (placement & 63)
    board.sets[piece >> 1] ^= bit
    board.sets[SIDES + (piece & 1)] ^= bit
    board.part_keys[piece & 1 if piece >> 1 else PAWNS_KEY] ^= _KEYS[placement & 1023]


@inner(forceinline=True)
def _complete(board: Board) -> None:
    rights = (board.castling | board.passant) * (_RIGHTS_FACTOR | 1)
    rights ^= shift_right(rights, 32) ^ -board.turn & _BLACK_KEY
    board.key = board.part_keys[0] ^ board.part_keys[1] ^ board.part_keys[PAWNS_KEY] ^ rights
    checkers = attackers(board, king_of(board, board.turn), occupied(board))
    board.checkers = checkers & men_of(board, board.turn ^ 1)


@typed()
def derive(board: Board) -> None:
    """Work out the rest from squares, turn, castling and passant."""
    for index in range(8):
        board.sets[index] = board.part_keys[index & 3] = 0
    for square in range(64):
        if piece_on(board, square) != EMPTY:
            _toggle(board, 64 * piece_on(board, square) + square)
    _complete(board)


@inner()
def make(board: Board, move: int, child: Board) -> None:
    """Fill `child` with the position after a legal move, or after a pass for NO_MOVE."""
    store(child.sets, _load_words(board.sets))
    store(child.squares, _load_squares(board.squares))
    store(child.part_keys, _load_keys(board.part_keys))
    side, castling, clock, passant = board.turn, board.castling, board.clock + 1, 0
    left = reached = removed = added = NOWHERE
    if move != NO_MOVE:
        origin, target = move & 63, move >> 6 & 63
        piece, taken_on = piece_on(board, origin), target
        placed = 2 * (move >> 12) + side if move >> 12 else piece
        castling &= ~(1 << origin | 1 << target)
        if piece >> 1 == PAWN:
            clock = 0
            if 1 << target == board.passant:
                taken_on = target ^ 8
            elif origin ^ target == 16:
                takers = pawn_attacks(side, 1 << (target ^ 8)) & all_of(board, PAWN)
                passant = 1 << (target ^ 8) if takers & men_of(board, side ^ 1) else 0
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
            if added == NOWHERE:
                clock = 0
        left, reached = 64 * piece + origin, 64 * placed + target
        child.squares[origin], child.squares[target] = EMPTY, placed
        _toggle(child, left)
        _toggle(child, reached)
    child.turn, child.castling, child.clock, child.passant = side ^ 1, castling, clock, passant
    child.left, child.reached, child.removed, child.added = left, reached, removed, added
    _complete(child)

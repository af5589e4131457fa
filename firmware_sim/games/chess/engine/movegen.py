"""The legal move generator. Pins and threats are found first, so no move has to be tried."""

from typing import Annotated

import numpy as np

from firmware_sim.games.chess.engine.attacks import (
    ahead,
    between,
    bishop_attacks,
    king_attacks,
    knight_attacks,
    pawn_attacks,
    piece_attacks,
    rook_attacks,
)
from firmware_sim.games.chess.engine.board import (
    Board,
    attackers,
    king_of,
    occupied,
    piece_on,
    pieces_of,
    pieces_of_kind,
    sliding_attackers,
)
from firmware_sim.games.chess.engine.encoding import (
    BACK_RANKS,
    BISHOP,
    EMPTY,
    EVERYWHERE,
    FILE_A,
    FILE_H,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Bitboard,
)
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import count_bits, lowest_bit, shift_right
from firmware_sim.jit.structs import Array

NOISY, QUIET, ALL = 1, 2, 3
"""Noisy moves are captures and promotions."""

COUNT_ONLY = 4

MAX_MOVES = 512
"""A game reaches 218 at most, but a position that is set up can have more."""


class MoveList:
    count: int
    moves: Annotated[Array, np.int64, MAX_MOVES]


@inner(forceinline=True)
def is_noisy(board: Board, move: int) -> bool:
    target = move >> 6 & 63
    en_passant = 1 << target == board.en_passant and piece_on(board, move) >> 1 == PAWN
    return piece_on(board, target) != EMPTY or move >> 12 != 0 or en_passant


@inner()
def find_threats_and_pins(board: Board) -> None:
    """Find the mover's pinned men, and what the rival attacks, looking through the king."""
    rivals, king = pieces_of(board, board.turn ^ 1), king_of(board, board.turn)
    blockers, queens = occupied(board) ^ 1 << king, pieces_of_kind(board, QUEEN)
    threats = pawn_attacks(board.turn ^ 1, pieces_of_kind(board, PAWN) & rivals)
    threats |= king_attacks(king_of(board, board.turn ^ 1))
    men = pieces_of_kind(board, KNIGHT) & rivals
    while men:
        threats |= knight_attacks(lowest_bit(men))
        men &= men - 1
    men = (pieces_of_kind(board, BISHOP) | queens) & rivals
    while men:
        threats |= bishop_attacks(lowest_bit(men), blockers)
        men &= men - 1
    men = (pieces_of_kind(board, ROOK) | queens) & rivals
    while men:
        threats |= rook_attacks(lowest_bit(men), blockers)
        men &= men - 1
    pinned, men = 0, sliding_attackers(board, king, rivals) & rivals
    while men:
        shield = between(king, lowest_bit(men)) & blockers
        pinned |= 0 if shield & shield - 1 else shield
        men &= men - 1
    board.threats, board.pinned = threats, pinned


@inner()
def find_check_squares(board: Board) -> None:
    """Find the squares from which each kind of piece would check the rival's king."""
    king, check_squares = king_of(board, board.turn ^ 1), board.check_squares
    check_squares[PAWN] = pawn_attacks(board.turn ^ 1, 1 << king)
    check_squares[KNIGHT] = knight_attacks(king)
    check_squares[BISHOP] = bishop_attacks(king, occupied(board))
    check_squares[ROOK] = rook_attacks(king, occupied(board))
    check_squares[QUEEN] = check_squares[BISHOP] | check_squares[ROOK]


@inner(forceinline=True)
def _add(
    move_list: MoveList, count: int, wanted: int, base: int, factor: int, targets: Bitboard
) -> int:
    """Append a move to each target, and return the new count.

    A factor of 64 adds moves from the square `base`, and 65 moves from `base` squares away.
    """
    if wanted & COUNT_ONLY:
        return count + count_bits(targets)
    while targets:
        move_list.moves[count & MAX_MOVES - 1] = base + factor * lowest_bit(targets)
        targets &= targets - 1
        count += 1
    return count


@inner()
def _add_pawn_moves(
    board: Board, move_list: MoveList, count: int, wanted: int, pawns: Bitboard, allowed: Bitboard
) -> int:
    side = board.turn
    back, advanced = 16 * side - 8, ahead(side, pawns)
    steps = advanced & ~occupied(board)
    if wanted & QUIET:
        count = _add(move_list, count, wanted, back, 65, steps & allowed & ~BACK_RANKS)
        leaps = ahead(side, steps) & ~occupied(board) & 0xFF << 24 + 8 * side
        count = _add(move_list, count, wanted, 2 * back, 65, leaps & allowed)
    if wanted & NOISY:
        for promotion in range(KING if advanced & BACK_RANKS else 1):
            base, victims = back + (promotion << 12), pieces_of(board, side ^ 1) & allowed
            victims &= BACK_RANKS if promotion else ~BACK_RANKS
            count = _add(
                move_list, count, wanted, base + 1, 65, shift_right(advanced & ~FILE_A, 1) & victims
            )
            count = _add(
                move_list, count, wanted, base - 1, 65, (advanced & ~FILE_H) << 1 & victims
            )
            if promotion:
                count = _add(move_list, count, wanted, base, 65, steps & allowed & BACK_RANKS)
    return count


@inner(forceinline=True)
def _pin_line(board: Board, king: int, pinned: int) -> Bitboard:
    """Where a pinned man may go: along the line on which it alone shields the king."""
    blockers = occupied(board) ^ 1 << pinned
    if (king ^ pinned) & 7 and (king ^ pinned) & 56:
        return bishop_attacks(king, blockers) & bishop_attacks(pinned, blockers)
    return rook_attacks(king, blockers) & rook_attacks(pinned, blockers)


@inner()
def add_moves(board: Board, move_list: MoveList, origins: Bitboard, wanted: int) -> None:
    """Append the legal moves from these squares. `find_threats_and_pins` must have run."""
    side, count, blockers = board.turn, move_list.count, occupied(board)
    king, rivals, own = (
        king_of(board, side),
        pieces_of(board, side ^ 1),
        pieces_of(board, side) & origins,
    )
    targets = (rivals if wanted & NOISY else 0) | (~blockers if wanted & QUIET else 0)
    allowed = EVERYWHERE
    if board.checkers:
        is_double = board.checkers & board.checkers - 1
        allowed = 0 if is_double else board.checkers | between(king, lowest_bit(board.checkers))

    pawns = own & pieces_of_kind(board, PAWN)
    count = _add_pawn_moves(board, move_list, count, wanted, pawns & ~board.pinned, allowed)
    men = own & ~pieces_of_kind(board, KING) & (~pawns | board.pinned)
    while men:
        origin = lowest_bit(men)
        men &= men - 1
        kind, within = piece_on(board, origin) >> 1, allowed
        if board.pinned >> origin & 1:
            within &= _pin_line(board, king, origin)
            if kind == PAWN:
                count = _add_pawn_moves(board, move_list, count, wanted, 1 << origin, within)
                continue
        reach = piece_attacks(kind, origin, blockers)
        count = _add(move_list, count, wanted, origin, 64, reach & targets & within)

    men = pawn_attacks(side ^ 1, board.en_passant) & pawns if wanted & NOISY else 0
    while men:
        # Two men leave one rank at once, so the pins do not tell whether this is legal.
        after = blockers ^ men & -men ^ board.en_passant ^ ahead(side ^ 1, board.en_passant)
        if not attackers(board, king, after) & rivals & after:
            count = _add(move_list, count, wanted, lowest_bit(men), 64, board.en_passant)
        men &= men - 1

    if own >> king & 1:
        reach = king_attacks(king) & ~board.threats
        rooks = shift_right(board.castling, 56 * side)
        if rooks & 0x81:
            taken, unsafe = blockers >> 56 * side, board.threats >> 56 * side
            if rooks & 0x80 and not (taken & 0x60 | unsafe & 0x70):
                reach |= 1 << king + 2
            if rooks & 0x01 and not (taken & 0x0E | unsafe & 0x1C):
                reach |= 1 << king - 2
        count = _add(move_list, count, wanted, king, 64, reach & targets)
    move_list.count = count

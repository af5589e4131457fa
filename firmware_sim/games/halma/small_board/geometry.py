"""The board as a bitboard from one side's perspective, and the way to and from the rules' terms.

Each side's stones are kept in that side's own view: its home corner is bit 0 and its goal corner
bit 63. Reversing the bits gives the other view. So no compiled code knows a colour: a position is
`own`, the stones of the side to move, and `rival`, and a move swaps the two.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from firmware_sim.core.board import Side, Square, square_at
from firmware_sim.core.checking import move_between
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules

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

STAGES = 8
STAGE = np.clip((np.arange(2 * STONES * 14 + 1) - 48) // 22, 0, STAGES - 1)
"""The stage of the game, by the sum of all stones' `PROGRESS`. That is 40 at the start."""


_FROM_H1 = tuple(square_at((7 - column, row)) for row in range(8) for column in range(8))
_NAMES = {Side.WHITE: _FROM_H1, Side.BLACK: _FROM_H1[::-1]}
BITS = {side: {name: bit for bit, name in enumerate(names)} for side, names in _NAMES.items()}


def stones_of(position: Position, side: Side) -> Bitboard:
    bits = BITS[side]
    return bitboard([bits[square] for square in position.squares_of(side)])


def stage_of(position: Position) -> int:
    stones = (BITS[side][square] for side in BITS for square in position.squares_of(side))
    return int(STAGE[PROGRESS[list(stones)].sum()])


def encode_position(position: Position) -> tuple[Bitboard, Bitboard, int]:
    """`own`, `rival`, and the number of sides that have yet to make their first move."""
    rival, first_moves = (Side.BLACK, 2) if position.turn is Side.WHITE else (Side.WHITE, 1)
    return (
        stones_of(position, position.turn),
        stones_of(position, rival),
        first_moves if position.move_number == 1 else 0,
    )


def encode_move(side: Side, move: Move) -> int:
    return 64 * BITS[side][move.origin] + BITS[side][move.target]


def decode_move(rules: Rules, position: Position, move: int) -> Move:
    names: tuple[Square, ...] = _NAMES[position.turn]
    origin, target = (names[bit] for bit in divmod(move, 64))
    if target in rules.board.neighbours[origin]:
        return Move((origin, target))
    return move_between(rules, position, origin, target)

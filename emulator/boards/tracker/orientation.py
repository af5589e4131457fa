"""Which way round the board lies: the one transform between its squares and the game's."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from emulator.boards.squares import half_turn
from emulator.boards.tracker.sensing import UNIDENTIFIED, SensedPosition
from firmware_sim.core.board import Board, Square
from firmware_sim.core.position import Pieces

_Content = TypeVar("_Content")

_NEARLY_RIGHT = 4
"""Squares: as many as a move and its reply change."""


class Orientation:
    """Normal or turned. A half turn undoes itself, so the same methods serve sensors and lights."""

    def __init__(self, turned: bool | None) -> None:
        """With None, the pieces' colours decide."""
        self.is_fixed = turned is not None
        self.is_turned = bool(turned)

    def square(self, board: Board, square: Square) -> Square:
        return board.opposite(square) if self.is_turned else square

    def contents(self, squares: Mapping[Square, _Content]) -> Mapping[Square, _Content]:
        return half_turn(squares) if self.is_turned else squares

    def recognise(self, reported: Pieces, expected: Sequence[Pieces]) -> None:
        """Turn round if the pieces are far from all `expected`, and close to one the other way."""
        if self.is_fixed or UNIDENTIFIED in reported.values():
            return
        sensed = self.contents(reported)
        this_way = _distance(sensed, expected)
        if this_way > _NEARLY_RIGHT:
            # With few pieces, a few squares are the whole position.
            margin = min(_NEARLY_RIGHT, this_way // 3)
            self.is_turned ^= _distance(half_turn(sensed), expected) <= margin


def _distance(sensed: Pieces, expected: Sequence[Pieces]) -> int:
    return min(len(SensedPosition(sensed).differences(pieces)) for pieces in expected)

"""Which way round the board lies: the one transform between its squares and the game's."""

from collections.abc import Mapping
from typing import TypeVar

from emulator.boards.difference import Difference
from emulator.boards.grid import OPPOSITE, Sensed
from emulator.view import Board, Pieces, Square

_Content = TypeVar("_Content")

_NEARLY_RIGHT = 4
"""Squares: as many as a move and its reply change."""


class Orientation:
    """A half turn undoes itself, so the same methods serve sensors and lights."""

    def __init__(self, turned: bool | None) -> None:
        """With None, the stones' colours decide."""
        self.is_fixed = turned is not None
        self._turned = bool(turned)

    def square(self, board: Board, square: Square) -> Square:
        return board.opposite(square) if self._turned else square

    def contents(self, squares: Mapping[Square, _Content]) -> Mapping[Square, _Content]:
        return _half_turn(squares) if self._turned else squares

    def recognise(self, stones: Pieces, reported: Sensed) -> None:
        """Turn round if the stones are far from the game this way, and close to it the other."""
        if self.is_fixed or None in reported.values():
            return
        sensed = self.contents(reported)
        this_way = len(Difference.between(stones, sensed).squares)
        other_way = len(Difference.between(stones, _half_turn(sensed)).squares)
        if other_way <= _NEARLY_RIGHT < this_way:
            self._turned = not self._turned


def _half_turn(squares: Mapping[Square, _Content]) -> dict[Square, _Content]:
    return {OPPOSITE[square]: content for square, content in squares.items()}

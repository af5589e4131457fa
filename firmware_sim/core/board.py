"""Boards as data: which squares exist, and which lie next to each other."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import TypeAlias

Square: TypeAlias = str
"""A square's name as the LCD shows it, such as "G1"."""

Point: TypeAlias = tuple[int, int]
"""File and rank, counted from 0 at a1."""

EIGHT_WAYS = tuple((right, up) for right in (-1, 0, 1) for up in (-1, 0, 1) if right or up)


class Side(StrEnum):
    WHITE = "W"
    RED = "R"
    YELLOW = "Y"
    BLACK = "B"
    GREEN = "G"
    PURPLE = "P"


def square_at(point: Point) -> Square:
    file, rank = point
    return f"{chr(ord('A') + file)}{rank + 1}"


class Board:
    """Squares on a grid, joined along a set of directions."""

    def __init__(self, points: Iterable[Point], directions: Iterable[Point]) -> None:
        reading_order = sorted(points, key=lambda point: (-point[1], point[0]))
        self.directions = tuple(directions)
        self.points = {square_at(point): point for point in reading_order}
        self.files, self.ranks = (1 + max(axis) for axis in zip(*reading_order, strict=True))
        self.size = max(self.files, self.ranks)
        self.rows = tuple(
            tuple(map(square_at, row)) for _, row in groupby(reading_order, lambda point: point[1])
        )

    @cached_property
    def neighbours(self) -> dict[Square, tuple[Square, ...]]:
        """The squares next to each square."""
        return {square: tuple(near for near, _ in self._lines(square)) for square in self.points}

    @cached_property
    def jumps(self) -> dict[Square, tuple[tuple[Square, Square], ...]]:
        """From each square, each neighbour that can be jumped, with the square behind it."""
        return {
            square: tuple((over, landing) for over, landing in self._lines(square) if landing)
            for square in self.points
        }

    @property
    def is_hexagonal(self) -> bool:
        """Whether each rank lies half a square to the right of the one below it."""
        return len(self.directions) == 6

    def __contains__(self, square: object) -> bool:
        return square in self.points

    def opposite(self, square: Square) -> Square:
        """Where a half turn of the board takes a square."""
        file, rank = self.points[square]
        return square_at((self.files - 1 - file, self.ranks - 1 - rank))

    def offset(self, square: Square, turned: bool = False) -> tuple[float, float]:
        """How many squares to the right of and below the board's centre a square is seen."""
        file, rank = self.points[square]
        right, up = file - (self.files - 1) / 2, rank - (self.ranks - 1) / 2
        right += up / 2 if self.is_hexagonal else 0
        return (-right, up) if turned else (right, -up)

    def _lines(self, square: Square) -> list[tuple[Square, Square | None]]:
        """Each neighbour, with the square straight behind it if there is one."""
        file, rank = self.points[square]
        lines = (
            [square_at((file + n * right, rank + n * up)) for n in (1, 2)]
            for right, up in self.directions
        )
        return [(near, far if far in self else None) for near, far in lines if near in self]


def grid(files: int, ranks: int, directions: Iterable[Point] = EIGHT_WAYS) -> Board:
    return Board(((file, rank) for file in range(files) for rank in range(ranks)), directions)

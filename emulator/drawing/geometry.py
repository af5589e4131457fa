"""Where a board's squares lie in a drawing."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

from emulator.drawing.shapes import Box, Point
from firmware_sim.core.board import Board, Square

MARGIN = 0.044
"""The share of a board's frame that its coordinates usually get, on each side."""


@dataclass(frozen=True)
class Geometry:
    """A board at a place, a size and an angle."""

    board: Board
    middle: Point
    pitch: int
    """From one square to the next, in whole pixels, so that the squares' edges are sharp."""
    angle: int = 0
    """How far the board is turned clockwise, in degrees."""

    def centre(self, square: Square) -> Point:
        return self._centres[square]

    def box(self, square: Square) -> tuple[int, int, int, int]:
        left, top = (round(axis - self.pitch / 2 + 0.01) for axis in self.centre(square))
        return left, top, self.pitch, self.pitch

    @cached_property
    def field(self) -> tuple[int, int, int, int]:
        """The box that all squares cover."""
        lefts, tops, *_ = zip(*map(self.box, self.board.points), strict=True)
        left, top = min(lefts), min(tops)
        return left, top, max(lefts) + self.pitch - left, max(tops) + self.pitch - top

    def square_at(self, point: Point) -> Square | None:
        nearest = min(self.board.points, key=lambda square: math.dist(self.centre(square), point))
        across, down = (abs(a - b) for a, b in zip(self.centre(nearest), point, strict=True))
        if self.board.is_hexagonal:
            return nearest if math.hypot(across, down) < 0.6 * self.pitch else None
        return nearest if max(across, down) <= self.pitch / 2 else None

    def moved(self, point: Point, files: float, ranks: float) -> Point:
        """The point that lies so many files and ranks from this one."""
        step = complex(files, -ranks)
        if self.board.is_hexagonal:
            step = complex(files + ranks / 2, -ranks * math.sqrt(3) / 2)
        step *= cmath.rect(self.pitch, math.radians(self.angle))
        return point[0] + step.real, point[1] + step.imag

    @cached_property
    def _centres(self) -> dict[Square, Point]:
        board = self.board
        return {
            square: self.moved(
                self.middle, file - (board.files - 1) / 2, rank - (board.ranks - 1) / 2
            )
            for square, (file, rank) in board.points.items()
        }


@lru_cache(maxsize=32)
def fitted(board: Board, box: Box, angle: int = 0) -> Geometry:
    """The board as large as it can be in this box."""
    left, top, width, height = box
    *_, across, down = Geometry(board, (0, 0), 100, angle).field
    margin = 30 * board.is_hexagonal  # The discs round its holes overlap.
    pitch = int(100 * min(width / (across + margin), height / (down + margin)))
    return Geometry(board, (left + width / 2, top + height / 2), max(1, pitch), angle)


def framed(board: Board, box: Box, angle: int = 0, margin: float = MARGIN) -> Geometry:
    """The board in this square box, with this share of it on each side left for coordinates."""
    left, top, width, height = box
    inset = (margin - 0.009 * board.is_hexagonal) * width  # Only the star's tips come so near.
    return fitted(board, (left + inset, top + inset, width - 2 * inset, height - 2 * inset), angle)

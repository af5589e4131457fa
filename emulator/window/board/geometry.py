"""Where a board's squares lie on the screen."""

import math
from dataclasses import dataclass
from functools import cached_property

from pygame import Rect, Vector2

from emulator.window.shapes import Spot
from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.rules import Rules


@dataclass(frozen=True)
class Squares:
    board: Board
    middle: Spot
    pitch: int
    """Whole pixels, so that the squares' edges are sharp."""
    angle: int = 0
    """How far the board is turned clockwise, in degrees."""

    @property
    def field(self) -> Rect:
        """What a square board's squares cover."""
        first, *others = map(self.rect, self.board.points)
        return first.unionall(others)

    def centre(self, square: Square) -> Spot:
        return self._centres[square]

    def rect(self, square: Square) -> Rect:
        x, y = (round(axis - self.pitch / 2 + 0.01) for axis in self.centre(square))
        return Rect(x, y, self.pitch, self.pitch)

    def at(self, spot: Spot) -> Square | None:
        nearest = min(self.board.points, key=lambda square: math.dist(self.centre(square), spot))
        if self.board.is_hexagonal:
            return nearest if math.dist(self.centre(nearest), spot) < 0.6 * self.pitch else None
        return nearest if self.rect(nearest).collidepoint(spot) else None

    def way(self, files: float, ranks: float) -> Vector2:
        """How far apart two squares lie that differ by so much."""
        return _unturned(self.board, files, ranks).rotate(self.angle) * self.pitch

    @cached_property
    def _centres(self) -> dict[Square, Spot]:
        board = self.board
        spots = {
            square: self.way(file - (board.files - 1) / 2, rank - (board.ranks - 1) / 2)
            for square, (file, rank) in board.points.items()
        }
        return {at: (self.middle[0] + x, self.middle[1] + y) for at, (x, y) in spots.items()}


def fitted(board: Board, area: Rect) -> Squares:
    """As large as a whole board can be in this area."""
    across, down = (13.4, 15.2) if board.is_hexagonal else (board.files, board.ranks)
    return Squares(board, area.center, max(1, int(min(area.width / across, area.height / down))))


def angle_for(rules: Rules, side: Side) -> int:
    """The turn that brings this side to where the first one sits."""
    if not rules.look.homes:
        return 0 if side is rules.sides[0] else 180
    squares = Squares(rules.board, (0, 0), 1)
    seats = {each: Vector2() for each in rules.sides}
    for square, owner in rules.look.homes.items():
        seats[owner] += squares.centre(square)
    return round(seats[side].angle_to(seats[rules.sides[0]])) % 360


def _unturned(board: Board, files: float, ranks: float) -> Vector2:
    if board.is_hexagonal:
        return Vector2(files + ranks / 2, -ranks * math.sqrt(3) / 2)
    return Vector2(files, -ranks)

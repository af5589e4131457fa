"""Where everything lies, at a given window size."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from pygame import Rect

from emulator.window.board.geometry import Squares
from emulator.window.shapes import Size, Spot
from firmware_sim.core.board import Board
from firmware_sim.machine.events import Key

NATURAL_SIZE = 1120, 690
"""Of the device and its caption."""
SIZE_WITH_PANEL = 1364, 690
"""Fits a 1366×768 screen, with its title bar and task bar."""

_squares = lru_cache(maxsize=4)(Squares)

_KEYS = {
    Key.SWAP: (650, 440, 88, 36),
    Key.HINT: (754, 440, 88, 36),
    Key.LEGAL: (858, 440, 88, 36),
    Key.ESC: (962, 440, 88, 36),
    Key.START: (650, 513, 112, 48),
    Key.UP: (796, 508, 58, 58),
    Key.DOWN: (872, 508, 58, 58),
    Key.E: (964, 508, 86, 58),
}


@dataclass(frozen=True)
class Layout:
    """Lengths are given as at the natural size, and come back in pixels."""

    size: Size
    has_panel: bool = False

    @cached_property
    def natural(self) -> Size:
        return SIZE_WITH_PANEL if self.has_panel else NATURAL_SIZE

    @cached_property
    def scale(self) -> float:
        return min(self.size[0] / self.natural[0], self.size[1] / self.natural[1])

    def length(self, natural: float) -> int:
        return max(1, round(natural * self.scale))

    def spot(self, x: float, y: float) -> Spot:
        return (
            self.size[0] / 2 + (x - self.natural[0] / 2) * self.scale,
            self.size[1] / 2 + (y - self.natural[1] / 2) * self.scale,
        )

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        left, top = self.spot(x, y)
        return Rect(round(left), round(top), self.length(width), self.length(height))

    @property
    def body(self) -> Rect:
        return self.rect(22, 10, 1076, 594)

    @property
    def board(self) -> Rect:
        return self.rect(44, 30, 554, 554)

    @property
    def bezel(self) -> Rect:
        return self.rect(650, 62, 400, 364)

    @property
    def sheet(self) -> Rect:
        """Where the help, or a list to choose from, covers the device."""
        return self.rect(40, 22, 1040, 570)

    @cached_property
    def keys(self) -> dict[Key, Rect]:
        return {key: self.rect(*place) for key, place in _KEYS.items()}

    def squares(self, board: Board, turned: bool, angle: int = 0) -> Squares:
        natural = 33 if board.is_hexagonal else 504 / board.size
        pitch = max(1, int(natural * self.scale))
        return _squares(board, self.board.center, pitch, (angle + 180 * turned) % 360)

"""What a mode has to show, in terms of text and stones. The firmware knows no pixels."""

from dataclasses import dataclass
from enum import Enum, auto

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Path, Stones


class Situation(Enum):
    """What the device is waiting for."""

    CHOOSE_STONE = auto()
    COMPUTER_WAITS = auto()
    NOBODY_CAN_MOVE = auto()
    CHOOSE_TARGET = auto()
    IN_CHAIN = auto()
    SHOWING_HINT = auto()
    SHOWING_LEGAL_MOVE = auto()
    THINKING = auto()
    SEEKING_HINT = auto()
    COMPUTER_MOVE = auto()
    TAKE_BACK = auto()
    REPLAY = auto()
    GAME_OVER = auto()
    MENU = auto()
    SUBMENU = auto()
    SET_UP = auto()
    SET_UP_SQUARE = auto()
    SET_UP_COMMAND = auto()


@dataclass(frozen=True, slots=True)
class Scene:
    situation: Situation
    text: str
    turn: Side | None
    stones: Stones
    """Where the stones stand after the presses accepted so far."""
    path: Path = ()
    """The presses accepted so far in this move."""
    route: Path = ()
    """The whole of the move that is prompted or suggested."""
    blinking: Square | None = None
    """The square to press. Its name in `text` blinks."""
    frames: tuple[Stones, ...] = ()
    """Pictures that the small board shows in turn, in place of `stones`."""
    hourglass: bool = False
    subject: str = ""
    """The menu topic or set-up command on show."""
    contrast: int | None = None
    """A contrast on trial in the menu."""

    @property
    def blinking_span(self) -> tuple[int, int]:
        """The part of `text` that blinks: a hop's origin, and its landing once the stone is up."""
        length = len(self.blinking or "")
        start = len(self.text) - length if self.path else 0
        return start, start + length

    @property
    def route_ahead(self) -> Path:
        """The rest of the route, from where its stone now stands."""
        return self.route[max(len(self.path) - 1, 0) :]


def without(stones: Stones, *squares: Square) -> Stones:
    return {square: side for square, side in stones.items() if square not in squares}

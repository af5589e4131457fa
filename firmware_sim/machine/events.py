"""What goes into the firmware."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from firmware_sim.core.board import Square
from firmware_sim.core.position import Move


class Key(Enum):
    START = auto()
    UP = auto()
    DOWN = auto()
    E = auto()
    ESC = auto()
    SWAP = auto()
    HINT = auto()
    LEGAL = auto()


Press: TypeAlias = Square | Key


@dataclass(frozen=True, slots=True)
class MoveFound:
    """The engine's best move so far, or its decision."""

    search_id: int
    move: Move
    decided: bool
    score: int = 0
    """For the side to move, if the search asked for it."""


@dataclass(frozen=True, slots=True)
class MoveAmended:
    """The piece that a player has just moved has travelled on to `target`."""

    target: Square


@dataclass(frozen=True, slots=True)
class TimePassed:
    """For whichever clock is running."""

    milliseconds: int


class Trouble(Enum):
    """What can be wrong with a physical board."""

    BOARD_GONE = auto()
    BOARD_SILENT = auto()
    WRONG_SQUARES = auto()
    NEEDS_START_POSITION = auto()
    GAME_TOO_LARGE = auto()


@dataclass(frozen=True, slots=True)
class Notice:
    """Covers the text line, outside the menu, until a notice without trouble follows."""

    trouble: Trouble | None = None
    squares: tuple[Square, ...] = ()


Event: TypeAlias = Press | MoveFound | MoveAmended | TimePassed | Notice

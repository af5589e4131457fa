"""What goes into the firmware."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from firmware_sim.core.board import Square
from firmware_sim.core.position import Move, Pieces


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
    line: tuple[Move, ...] = ()
    """The principal variation that goes with the score."""


@dataclass(frozen=True, slots=True)
class MoveWithdrawn:
    """The player's last move was not the one meant, which is about to be pressed."""


@dataclass(frozen=True, slots=True)
class TakenBack:
    """The pieces have been put back to where they stood at this ply."""

    ply: int


@dataclass(frozen=True, slots=True)
class StartSetUp:
    """The pieces have been set up for a new game."""


@dataclass(frozen=True, slots=True)
class Arranged:
    """In set-up, the pieces now stand like this."""

    pieces: Pieces


Rearrangement: TypeAlias = MoveWithdrawn | TakenBack | StartSetUp | Arranged
"""What hands can do on a board that senses pieces, and no press on it can say."""


@dataclass(frozen=True, slots=True)
class TimePassed:
    """Time to charge to whichever clock is running."""

    milliseconds: int


class Trouble(Enum):
    """What can be wrong with a physical board."""

    BOARD_GONE = auto()
    BOARD_SILENT = auto()
    WRONG_SQUARES = auto()
    NEEDS_START_POSITION = auto()
    GAME_UNFIT = auto()


@dataclass(frozen=True, slots=True)
class Notice:
    """A physical board's trouble. It covers the LCD's text until a notice without any follows."""

    trouble: Trouble | None = None
    squares: tuple[Square, ...] = ()
    wanted: Pieces = field(default_factory=dict)
    found: Pieces = field(default_factory=dict)
    """What should stand on the board, and what does, as far as it can tell."""


Event: TypeAlias = Press | MoveFound | Rearrangement | TimePassed | Notice

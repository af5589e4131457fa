"""What a button or a key of the window can ask for. `Controls` obeys."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.machine.modes.set_up import Command
from firmware_sim.machine.settings import Plan


class Switch(Enum):
    """Each is named after its preference."""

    MARKS = auto()
    AUTOMATIC_PRESSES = auto()
    PANEL = auto()
    COACH = auto()


class Do(Enum):
    HELP = auto()
    PLAN_GAME = auto()
    BEGIN_GAME = auto()
    CLOSE_SHEET = auto()
    LIST_RECORDS = auto()
    UNDO_TURN = auto()
    PLAY_FOR_PLACES = auto()
    FIRST = auto()
    PREVIOUS = auto()
    NEXT = auto()
    LAST = auto()
    BACK_TO_GAME = auto()
    READ_COMMENT = auto()
    REVIEW = auto()
    NEXT_MISTAKE = auto()
    SHOW_ANSWER = auto()
    TRY_AGAIN = auto()
    BACK_TO_REVIEW = auto()
    KEEP_MOVE = auto()


@dataclass(frozen=True, slots=True)
class LookAt:
    ply: int


@dataclass(frozen=True, slots=True)
class OpenRow:
    index: int


@dataclass(frozen=True, slots=True)
class SeatAtBottom:
    side: Side


@dataclass(frozen=True, slots=True)
class EndSetUp:
    turn: Side


Wish: TypeAlias = Switch | Do | LookAt | OpenRow | SeatAtBottom | EndSetUp | Command | Piece | Plan
"""A piece is picked for a promotion or for set-up; a plan replaces the start sheet's."""

"""What the firmware asks of the hardware around it."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from firmware_sim.core.game import Game
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.time_control import TimeControl
from firmware_sim.machine.scorecard import Pairing, Scorecard


class Tone(StrEnum):
    KEY = "key"
    ERROR = "error"
    READY = "ready"
    END = "end"
    CHECK = "check"


@dataclass(frozen=True, slots=True)
class Search:
    """Think about the last position of `history`, and answer with `MoveFound` events."""

    id: int
    rules: Rules
    history: tuple[Position, ...]
    level: int
    seed: int
    wants_score: bool = False
    """Asks for a short search at full strength, whatever the level."""
    for_hint: bool = False
    clock: TimeControl | None = None
    """The time that the side to move has left, with its increment."""
    may_be_rough: bool = False
    """The plain engine may answer, if the other has yet to be compiled."""


class SearchOrder(Enum):
    """A command for the search that is under way."""

    DECIDE_NOW = auto()
    ABANDON = auto()


@dataclass(frozen=True, slots=True)
class Archive:
    """Keep this game: it has ended, or is about to be replaced or to lose something."""

    game: Game


@dataclass(frozen=True, slots=True)
class ListBoards:
    """Show the physical boards that can be connected."""


@dataclass(frozen=True, slots=True)
class Result:
    """Count this: a person's game against the computer has ended for the first time."""

    game: str
    pairing: Pairing
    score: float
    """The person's: 1, 0.5 or 0."""
    scorecard: Scorecard


Effect: TypeAlias = Tone | Search | SearchOrder | Archive | ListBoards | Result

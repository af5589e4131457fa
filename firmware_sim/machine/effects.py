"""What the firmware asks of its surroundings: effects to carry out, and the `Host`'s answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from firmware_sim.core.game import Game
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.time_control import TimeControl
from firmware_sim.machine.scorecard import Pairing, Scorecard
from firmware_sim.teaching.problems import Course


class Tone(StrEnum):
    KEY = "key"
    ERROR = "error"
    READY = "ready"
    END = "end"
    CHECK = "check"


@dataclass(frozen=True, slots=True)
class SearchRequest:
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
class CountResult:
    """Count this result: a person's game against the computer has ended for the first time."""

    game: str
    pairing: Pairing
    score: float
    """The person's: 1, 0.5 or 0."""
    scorecard: Scorecard


Effect: TypeAlias = Tone | SearchRequest | SearchOrder | Archive | ListBoards | CountResult


class Host(NamedTuple):
    """The questions that the firmware can ask of its surroundings, and gets answered at once."""

    today: Callable[[], str | None] = lambda: None
    """The date, as 2026.12.31."""
    engine_name: Callable[[Rules], str | None] = lambda rules: None
    """The name of the outside engine that plays this game for the computer, if one does."""
    people: Callable[[], Sequence[str]] = tuple
    """The people's names, in the order of their sides."""
    lists_boards: Callable[[], bool] = bool
    """Whether anything answers the effect `ListBoards`."""
    fitting_level: Callable[[Rules], int | None] = lambda rules: None
    """The level that fits the first person's rating in this game."""
    new_key: Callable[[], str] = str
    """A name that no other game has, if the host keeps results."""
    puzzles: Callable[[Rules], Sequence[tuple[Course, bool]]] = lambda rules: ()
    """The courses of puzzles, each with whether it is the one for somebody who plays this game."""
    lessons: Callable[[Rules], Sequence[tuple[Course, bool]]] = lambda rules: ()
    """The same for the courses of first lessons."""

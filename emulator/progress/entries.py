"""The lines of the progress file. These field names are its format."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from firmware_sim.machine.settings import LEVELS

FORMAT = 1

_Elo: TypeAlias = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Analysis(Struct, frozen=True, omit_defaults=True):
    """What the miner knows of one of our own puzzles. Every move that it does not list is wrong."""

    score: int
    """For the solver, at the start."""
    others: tuple[tuple[str, ...], ...] = ()
    """Further solutions that are as good, each from the solver's first move."""
    sequel: tuple[str, ...] = ()
    """The best play after the solution."""


class Task(Struct, frozen=True, omit_defaults=True):
    """A puzzle or a player's own blunder, whole, so that it can come back without its file."""

    id: str
    position: str
    moves: tuple[str, ...]
    """As in UCI. The first is the opponent's, or a pass where the solver begins."""
    rating: _Elo | None = None
    """Without one, an answer does not change the player's rating."""
    themes: tuple[str, ...] = ()
    blunder: str | None = None
    """The move that the player made here in a game. `moves` is then the better line."""
    analysis: Analysis | None = None


class Mistake(Struct, frozen=True, omit_defaults=True):
    id: str
    """The same for the same move in the same position, which counts once."""
    reason: str
    """The `Reason.word` that the review gave."""
    loss: Annotated[float, Meta(ge=0, le=100)]
    """In points of winning chance."""
    task: Task | None = None
    """For a blunder, which comes back as a puzzle."""


class _Entry(Struct, frozen=True, tag_field="kind", kw_only=True):
    format: int = FORMAT
    time: Annotated[int, Meta(ge=0, le=10**11)]
    """In seconds since 1970."""
    player: str
    """Empty for somebody who has given no name."""
    game: str


class GamePlayed(_Entry, frozen=True, tag="game", kw_only=True):
    id: str
    level: Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])]
    score: Annotated[float, Meta(ge=0, le=1)]
    practice: str | None = None
    """Why the game is not rated."""


class PuzzleTried(_Entry, frozen=True, tag="puzzle", kw_only=True):
    task: Task
    solved: bool


class GameReviewed(_Entry, frozen=True, tag="review", kw_only=True):
    mistakes: tuple[Mistake, ...]


class LessonDone(_Entry, frozen=True, tag="lesson", kw_only=True):
    id: str


Entry: TypeAlias = GamePlayed | PuzzleTried | GameReviewed | LessonDone

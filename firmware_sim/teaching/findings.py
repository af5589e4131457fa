"""What an explainer is given, and what it finds. All of it is plain data."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from firmware_sim.core.position import Move, Path, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.search.interface import DECISIVE, WIN_SCORE
from firmware_sim.teaching.grades import Grade


class ScoredLine(NamedTuple):
    """A move and the best play after it: a principal variation."""

    moves: tuple[Move, ...]
    score: int
    """For the side that makes the first move, and counted from before it, as engines report."""

    def after(self, move: Move) -> "ScoredLine":
        """The line that begins with the other side's `move`, and goes on with this one."""
        return ScoredLine((move, *self.moves), -later(self.score, 1))


def later(score: int, plies: int) -> int:
    """The score with a forced win or loss so many plies further off. Any other is unchanged."""
    if abs(score) <= DECISIVE:
        return score
    return score - plies if score > 0 else score + plies


def moves_to_win(score: int, sides: int = 2) -> int | None:
    """How many more moves the side with this score makes until it has won by force, if it does."""
    return -((score - WIN_SCORE) // sides) if score > DECISIVE else None


@dataclass(frozen=True)
class Comparison:
    """A move that was played, beside the best one."""

    rules: Rules
    before: Position
    played: ScoredLine
    """The move, followed by its refutation."""
    best: ScoredLine
    is_drawn: bool = False
    """Whether the move or the reply ends the game in a draw, by repetition or otherwise."""

    @property
    def move(self) -> Move:
        return self.played.moves[0]

    @property
    def better(self) -> Move:
        return self.best.moves[0]

    @cached_property
    def after(self) -> Position:
        return self.rules.play(self.before, self.move)

    @cached_property
    def after_better(self) -> Position:
        return self.rules.play(self.before, self.better)

    @property
    def refutation(self) -> ScoredLine:
        """What follows the move. Its score is the rival's only in a game of two sides."""
        return ScoredLine(self.played.moves[1:], -later(self.played.score, -1))


class ArrowRole(Enum):
    """What an arrow stands for."""

    PLAYED = auto()
    BETTER = auto()
    """The better move, or what it would achieve. It gives the answer away."""
    THREAT = auto()
    """A rival's move, or what that attacks."""


class Arrow(NamedTuple):
    path: Path
    """The squares that it runs through. A single one is to be ringed."""
    role: ArrowRole


class Theme(NamedTuple):
    """A kind of idea, such as a fork."""

    word: str
    """The stable name, for programs."""
    hint: Text
    """A sentence that points to the idea and gives no move away."""
    alarm: Text
    """A word for the LCD."""


class Motif(NamedTuple):
    """A theme as it occurs in one line."""

    theme: Theme
    phrase: Text
    """The object of "allows", "misses" or "threatens": "Nc7+, which forks king and rook"."""
    paths: tuple[Path, ...]
    """What to draw."""
    is_grave: bool = False
    """Whether it wins a piece or the game."""

    def arrows(self, role: ArrowRole) -> tuple[Arrow, ...]:
        return tuple(Arrow(path, role) for path in self.paths if path)


class Reason(NamedTuple):
    """One thing that is wrong with a move."""

    word: str
    """The stable name, for programs."""
    text: Text
    """One sentence."""
    alarm: Text
    """A word for the LCD."""
    arrows: tuple[Arrow, ...] = ()
    is_grave: bool = False
    """Whether it is named however lopsided the game is."""
    discreet: Text | None = None
    """Where `text` gives the better move away: what to tell someone who is to find it."""


class Assessment(NamedTuple):
    grade: Grade
    loss: float
    """In points of winning chance."""
    reasons: tuple[Reason, ...] = ()
    """The first is the one to tell. A good move has none, unless the game is about to be lost."""

"""What the device can pose in place of a game: puzzles and lessons."""

from abc import ABC, abstractmethod
from typing import NamedTuple, TypeAlias

from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.teaching.findings import Arrow, ScoredLine


class Reply(NamedTuple):
    """The opponent answers with this move, which the device prompts."""

    move: Move
    praise: Text | None = None


class Solved(NamedTuple):
    text: Text
    """A sentence on what the solver has achieved."""
    sequel: tuple[Move, ...] = ()
    """How the game might go on, for the solver to step through."""


class Failed(NamedTuple):
    text: Text
    """A sentence on what is wrong, which does not give the solution away."""
    sequel: tuple[Move, ...] = ()
    """The refutation, for the solver to step through."""
    arrows: tuple[Arrow, ...] = ()


class AskEngine(NamedTuple):
    """The engine is to search these games, and `Problem.judge_with` to decide by its lines."""

    games: tuple[Game, ...]
    may_be_rough: bool = False
    """The lines will only explain the verdict, so nobody need wait for an engine to be compiled."""


Verdict: TypeAlias = Reply | Solved | Failed | AskEngine


class Problem(ABC):
    """A position with a task. A subclass sets the three attributes."""

    rules: Rules
    title: Text
    """The task in a word or two, for the LCD."""
    task: Text
    """The task in a sentence or two."""

    @abstractmethod
    def start(self) -> Game:
        """A new game that stands where the solver, who is to move, begins."""

    @abstractmethod
    def judge(self, game: Game) -> Verdict | None:
        """The verdict on the last move, whoever has made it. It may be asked more than once.

        With None play goes on, and the computer plays the other sides at full strength.
        """

    def judge_with(self, game: Game, lines: tuple[ScoredLine, ...]) -> Solved | Failed:
        """The verdict, given the engine's line for each game of a `AskEngine`."""
        raise NotImplementedError

    def solution(self, game: Game) -> ScoredLine | None:
        """The right line from where the solver is to move. With None, the engine gives hints."""
        return None


class Course(ABC):
    """Problems, one after another. A subclass sets the two attributes."""

    title: Text
    """For the LCD."""
    farewell: Text
    """The sentence for when there is no further problem."""

    @abstractmethod
    def next(self) -> Problem | None:
        """The problem to pose now, if there is one."""

    @abstractmethod
    def record(self, problem: Problem, is_flawless: bool) -> None:
        """Called at the first hint, wrong move or solution, and so at most once for each posing."""

    def note_solved(self, problem: Problem) -> None:  # noqa: B027
        """Called whenever the problem is solved, however much help that took."""

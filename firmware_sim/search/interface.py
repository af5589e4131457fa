"""What every engine offers, whatever its game, and whether or not it is compiled."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules

MOVE_SCORE = 100
"""The score of being one move, pawn, man or disc ahead."""

WIN_SCORE = 30_000
"""A win in n plies scores WIN_SCORE - n, and a loss the negative of that."""

INFINITE = WIN_SCORE + 1

DECISIVE = WIN_SCORE - 1000
"""Scores beyond this, either way, are wins or losses that a search has foreseen."""


class Stop:
    """A flag that another thread raises to end a search. Compiled code polls its one byte."""

    def __init__(self) -> None:
        self.byte = bytearray(1)

    def set(self) -> None:
        self.byte[0] = 1

    def is_set(self) -> bool:
        return bool(self.byte[0])


@dataclass(frozen=True, slots=True)
class Limits:
    """The search ends at whichever comes first. With none it runs until it is stopped."""

    depth: int | None = None
    nodes: int | None = None
    deadline: float | None = None
    """On the clock of `time.perf_counter`. The search breaks off here."""
    soft_deadline: float | None = None
    """After this, no further depth is begun."""
    moves: frozenset[Move] | None = None
    """Choose among these only: at least one, and all as `Rules.legal_moves` gives them."""

    def allowed(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if self.moves is None or move in self.moves]


@dataclass(frozen=True, slots=True)
class Pace:
    """What may hurry a level, such as a clock. Nothing makes it search more than its nodes."""

    divisor: int = 1
    """The level gets its nodes divided by this."""
    deadline: float | None = None
    soft_deadline: float | None = None
    """Both as in `Limits`."""

    def limits(self, nodes: int | None, depth: int | None = None) -> Limits:
        share = None if nodes is None else nodes // self.divisor
        return Limits(depth, share, self.deadline, self.soft_deadline)


UNHURRIED = Pace()


@dataclass(frozen=True, slots=True)
class Report:
    """The result of a search to one depth."""

    depth: int
    score: int
    """For the side to move."""
    nodes: int
    """Since the search began."""
    line: tuple[Move, ...]
    """The principal variation: the best move and what is expected to follow. Never empty."""


Chooser: TypeAlias = Callable[[Sequence[Position], int], Move]
"""Picks a move without a search that could be limited, given a history and a seed."""

StartThread: TypeAlias = Callable[[Callable[[], None]], Callable[[], None]]
"""The host's way to run a task on a new thread. It returns a function that waits for the task."""


class Engine(ABC):
    """An engine for one variant, used by one thread at a time.

    `history` is the game's latest positions, oldest first. The last is the one to move in, and is
    undecided. A search yields at least once, however early it is stopped; the last yield counts.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        """Yield ever better moves of a level. Unless time runs out, the arguments decide them."""

    def play_at_rating(
        self,
        history: Sequence[Position],
        rating: int,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        """Like `play`, at any rating within `Rules.ratings`, for a game that has those."""
        raise TypeError(f"{self.rules.name} has no ratings")

    @abstractmethod
    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        """Search at full strength, keeping the transposition table of earlier searches.

        Heeding `limits.moves` is all that it takes to give `deepening.multi_pv` too.
        """

    def forget(self) -> None:  # noqa: B027 (an engine need not have a table)
        """Clear the transposition table, and whatever else earlier searches learnt."""

    def resize_table(self, megabytes: int) -> None:  # noqa: B027
        """Give the transposition table at most this much memory, and clear it."""

    def use_threads(  # noqa: B027
        self, count: int, create: Callable[[], "Engine"], start: StartThread
    ) -> None:
        """Let `search` use so many threads, if it gains by them. `create` makes a like engine.

        Levels, and searches with a node limit, stay on one thread, so that they can be repeated.
        """

    def perft(self, position: Position, depth: int) -> int:
        """Count the move sequences of this length (https://www.chessprogramming.org/Perft).

        A compiled engine counts with its own move generator, and is checked against this.
        """
        if depth < 1:
            return 1
        if self.rules.outcome(position):
            return 0
        moves = self.rules.legal_moves(position)
        return sum(self.perft(self.rules.play(position, move), depth - 1) for move in moves)

    def baselines(self) -> Mapping[str, Callable[[], "Engine | Chooser"]]:
        """The game's simple opponents to measure against, by their names in a match."""
        return {}

"""The part of every compiled engine that runs in Python: levels, deepening, reports and the table.

A game's subclass sets up the root and searches one depth. All the state of a search lies in the
engine's workspace, and the search runs without the GIL. So further engines can search the same root
on other threads. These helpers share only the transposition table, in which the main search finds
their results (https://www.chessprogramming.org/Lazy_SMP).
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import Generic, Protocol, TypeVar, cast

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search import deepening, transposition
from firmware_sim.search.budget import Budget, set_limits
from firmware_sim.search.interface import UNHURRIED, Engine, Limits, Pace, Report, StartThread, Stop
from firmware_sim.search.levels import Level
from firmware_sim.search.plain import plain_engine
from firmware_sim.search.pv import MAX_PLY, PvTable, principal_variation
from firmware_sim.search.transposition import TranspositionTable


class Workspace(Protocol):
    """The fields that the driver needs in an engine's struct."""

    tt: TranspositionTable
    budget: Budget
    pv: PvTable
    score: int
    """Of the principal variation, for the side to move at the root."""


class Iteration(Enum):
    """How the search of one depth has ended."""

    HALTED = auto()
    """The budget ran out. The root holds the best move that was searched to the end."""
    COMPLETE = auto()
    FINAL = auto()
    """It is complete, and no deeper one is to follow."""


_Workspace = TypeVar("_Workspace", bound=Workspace)


class SearchDriver(Engine, Generic[_Workspace]):
    max_depth = 100
    max_perft_depth = MAX_PLY - 1

    def __init__(self, rules: Rules, work: _Workspace, levels: Mapping[int, Level]) -> None:
        """The workspace's table must have been set up. Other levels go to the plain engine."""
        super().__init__(rules)
        self._work, self._levels = work, levels
        self._helpers: list[SearchDriver[_Workspace]] = []
        self._start_thread: StartThread | None = None

    # What a game provides

    @abstractmethod
    def _set_root(self, history: Sequence[Position], moves: frozenset[Move] | None) -> None:
        """Prepare a search at full strength, among these moves or else all."""

    @abstractmethod
    def _set_root_for_level(self, history: Sequence[Position], level: Level, seed: int) -> None:
        """Prepare a search with the level's noise and missed moves."""

    @abstractmethod
    def _search_depth(self, depth: int, limits: Limits, stop: Stop) -> Iteration:
        """Search the root, and leave `score` and `pv` in the workspace. Depth 1 never halts."""

    @abstractmethod
    def _decode_move(self, position: Position, move: int) -> Move:
        """The move as `Rules.legal_moves` gives it, or `PASS`."""

    @abstractmethod
    def _count_leaves(self, position: Position, depth: int) -> int:
        """Perft by the compiled move generator, for a depth of at least 1."""

    @abstractmethod
    def _table_entries(self, nodes: int) -> int:
        """How much of the table a level needs. `nodes` is 0 if only a depth limits it."""

    @abstractmethod
    def _clear_history(self) -> None:
        """Reset what searches learn outside the transposition table, such as the move order."""

    # What a game may change

    def _adjust_level(self, history: Sequence[Position], level: Level) -> Level:
        """The level as it plays in this position."""
        return level

    def _best_line(self) -> list[int]:
        return principal_variation(self._work.pv)

    def _swindles(self, position: Position, depth: int) -> Iterator[Move]:
        """After a level's last depth, in a lost position: moves that set better traps."""
        return iter(())

    # The engine's interface

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        if level not in self._levels:
            return plain_engine(self.rules).play(history, level, seed, stop, pace)
        if book_move := self.rules.book_move(history[-1], level, seed):
            return iter([book_move])
        return self.play_as(history, self._levels[level], seed, stop, pace)

    def play_as(
        self,
        history: Sequence[Position],
        level: Level,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        """Like `play`, for any `Level` and with no book."""
        position = history[-1]
        first_moves = list(islice(self.rules.legal_moves(position), 2))
        if len(first_moves) < 2:
            yield first_moves[0] if first_moves else PASS
            return
        level = self._adjust_level(history, level)
        limits = pace.limits(level.nodes, level.depth)
        self._clear(self._table_entries(limits.nodes or 0))  # So that a seed repeats a game.
        self._set_root_for_level(history, level, seed)
        for depth in self._deepen(limits, stop):  # noqa: B007 (the last is needed below)
            yield self._decode_line(position, self._best_line()[:1])[0]
        yield from self._swindles(position, depth)

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        transposition.use_all(self._work.tt)
        self._set_root(history, limits.moves)
        with self._helpers_searching(history, limits):
            for depth in self._deepen(limits, stop):
                if is_reported := deepening.is_worth_a_report(self._work.budget.nodes, limits):
                    yield self._report(history[-1], depth)
        if not is_reported:
            yield self._report(history[-1], depth)

    def forget(self) -> None:
        self._clear(None)
        for helper in self._helpers:
            helper._clear_history()

    def resize_table(self, megabytes: int) -> None:
        transposition.resize(self._work.tt, megabytes)

    def use_threads(self, count: int, create: Callable[[], Engine], start: StartThread) -> None:
        if len(self.rules.sides) > 2:  # Those searches keep no table for a helper to fill.
            return
        self._start_thread = start
        del self._helpers[count - 1 :]
        while len(self._helpers) < count - 1:
            self._helpers.append(cast(SearchDriver[_Workspace], create()))

    def perft(self, position: Position, depth: int) -> int:
        if depth > self.max_perft_depth:
            raise ValueError(f"perft goes to depth {self.max_perft_depth} at most")
        return self._count_leaves(position, depth) if depth > 0 else 1

    def _deepen(self, limits: Limits, stop: Stop) -> Iterator[int]:
        """Search one depth after another, and yield the deepest that is complete after each."""
        self._work.budget.nodes = 0
        set_limits(self._work.budget, limits, stop)
        for depth in deepening.depths(limits, self.max_depth):
            iteration = self._search_depth(depth, limits, stop)
            yield depth - 1 if iteration is Iteration.HALTED else depth
            if iteration is not Iteration.COMPLETE or stop.is_set():
                return

    @contextmanager
    def _helpers_searching(self, history: Sequence[Position], limits: Limits) -> Iterator[None]:
        """Keep the helpers searching for the length of the block, and wait for them at its end."""
        stop = Stop()
        with ExitStack() as at_the_end:
            for helper in self._helpers:
                helper._work.budget.nodes = 0
                if self._start_thread and limits.nodes is None:
                    transposition.share(helper._work.tt, self._work.tt)
                    wait = self._start_thread(partial(helper._help, history, limits.moves, stop))
                    at_the_end.callback(wait)
                    at_the_end.callback(stop.set)  # The last callback is the first to run.
            yield

    def _help(self, history: Sequence[Position], moves: frozenset[Move] | None, stop: Stop) -> None:
        """Search until told to stop. A helper does not read the clock, which takes the GIL."""
        self._set_root(history, moves)
        for _ in self._deepen(Limits(moves=moves), stop):
            pass

    def _clear(self, entries: int | None) -> None:
        transposition.clear(self._work.tt, entries)
        self._clear_history()

    def _report(self, position: Position, depth: int) -> Report:
        line = self._decode_line(position, self._best_line())
        nodes = sum(int(engine._work.budget.nodes) for engine in (self, *self._helpers))
        return Report(depth, int(self._work.score), nodes, line)

    def _decode_line(self, position: Position, moves: Sequence[int]) -> tuple[Move, ...]:
        """An empty line, as a side that cannot move has, becomes a pass."""
        line: list[Move] = []
        for move in moves:
            if line:
                position = self.rules.play(position, line[-1])
            line.append(self._decode_move(position, move))
        return tuple(line) or (PASS,)

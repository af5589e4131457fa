"""The plain engine: alpha-beta search in ordinary Python, with each game's weights in numpy.

It imports no numba, so it answers while the compiled engine is still being built. It always plays
the low levels, which makes a seed give the same game with a cold cache and a warm one. Its
evaluation equals the compiled one to the point, and is the tests' oracle for it.

A compiled game has a module `plain` beside its engine's, whose `create(rules)` gives its subclass.
"""

import importlib
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Self

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search import deepening
from firmware_sim.search.interface import (
    DECISIVE,
    INFINITE,
    UNHURRIED,
    WIN_SCORE,
    Engine,
    Limits,
    Pace,
    Report,
    Stop,
)
from firmware_sim.search.levels import Level

_QUIESCENCE_PLIES = 8
_QUIESCENCE_NODES = 2_000
"""For one iteration. After these, positions are evaluated as they stand, which bounds the time."""


@lru_cache(maxsize=8)
def plain_engine(rules: Rules) -> "PlainEngine":
    """The plain engine of a compiled game. It has no state, so threads may share it."""
    module = importlib.import_module(f"{rules.engine.rpartition('.')[0]}.plain")
    engine: PlainEngine = module.create(rules)
    return engine


def plain_engine_at(rules: Rules, level: int) -> "PlainEngine | None":
    """The plain engine if it is the one that plays this level of this game."""
    return (
        plain_engine(rules) if rules.is_compiled and level in plain_engine(rules).levels else None
    )


class PlainEngine(Engine):
    """A game gives `levels` and `evaluate`, and overrides what else it has use for."""

    levels: Mapping[int, Level]
    """The levels that it plays. The compiled engine plays the rest."""
    has_quiescence = False
    """Whether the game overrides `is_quiet` or `captures`."""
    max_depth = 32

    @abstractmethod
    def evaluate(self, position: Position) -> int:
        """The static evaluation of an undecided position, for the side to move."""

    def exact_score(self, position: Position) -> int | None:
        """The score for the side to move if the result is known, and otherwise None."""
        outcome = self.rules.outcome(position)
        if outcome is None:
            return None
        return {None: 0, position.turn: WIN_SCORE}.get(outcome.winner, -WIN_SCORE)

    def ordered_moves(self, position: Position) -> list[Move]:
        """The legal moves, the most promising first, or the forced pass."""
        return list(self.rules.legal_moves(position)) or [PASS]

    def is_quiet(self, position: Position) -> bool:
        """False where the static evaluation cannot be trusted, so that all moves are searched."""
        return True

    def captures(self, position: Position, plies_past_horizon: int) -> Iterable[Move]:
        """The moves that quiescence search tries in a quiet position, the most promising first."""
        return ()

    def static_scores(self, position: Position, moves: Sequence[Move]) -> list[int]:
        """Each move's score for the mover, with no look at any reply."""
        scores = []
        for move in moves:
            after = self.rules.play(position, move)
            exact = self.exact_score(after)
            scores.append(-_at_ply(self.evaluate(after) if exact is None else exact, 1))
        return scores

    def handicapped(self, position: Position, level: Level, chance: Random) -> Self:
        """This engine as the level sees the game for one move: a copy that overlooks things."""
        return self

    def root_biases(
        self, history: Sequence[Position], moves: Sequence[Move], level: Level, seed: int
    ) -> dict[Move, int]:
        """The moves that the level considers, each with what it adds to the move's score."""
        return dict(level.biases(moves, self.chance(history[-1], seed)))

    def chance(self, position: Position, seed: int | str) -> Random:
        return Random(f"{seed} {self.rules.notation.format_position(position)}")

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        """It ignores `stop`: a move takes a moment, and so never depends on when SWAP came."""
        position, settings = history[-1], self.levels[level]
        engine = self.handicapped(position, settings, self.chance(position, f"{seed} sees"))
        biases = engine.root_biases(history, self.ordered_moves(position), settings, seed)
        *_, report = engine.deepen(history, biases, pace.limits(None, settings.depth), Stop())
        yield report.line[0]

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        moves = limits.allowed(self.ordered_moves(history[-1]))
        return self.deepen(history, self.root_biases(history, moves, Level(), 0), limits, stop)

    def deepen(
        self, history: Sequence[Position], biases: Mapping[Move, int], limits: Limits, stop: Stop
    ) -> Iterator[Report]:
        """Iterative deepening among the moves of `biases`. The first report takes no search."""
        moves = list(biases)
        scores = dict(zip(moves, self.static_scores(history[-1], moves), strict=True))
        moves.sort(key=lambda move: (-_biased(scores[move], biases[move]), -biases[move]))
        report = Report(1, scores[moves[0]], len(moves), (moves[0],))
        yield report
        search = _AlphaBeta(self, history, limits, stop, nodes=len(moves))
        for depth in deepening.depths(limits, self.max_depth):
            if depth == 1 and not self.has_quiescence:
                continue
            try:
                score, line = search.root({move: biases[move] for move in moves}, depth)
            except _Halted:
                return
            moves.sort(key=line[0].__ne__)
            report = replace(report, depth=depth, score=score, nodes=search.nodes, line=line)
            yield report
            if WIN_SCORE - abs(score) <= depth:
                return


class _Halted(Exception):  # noqa: N818 (it is no error)
    """The search was stopped, or has reached a limit."""


_Line = tuple[Move, ...]


class _AlphaBeta:
    """One search, for two sides: https://www.chessprogramming.org/Alpha-Beta"""

    def __init__(
        self,
        engine: PlainEngine,
        history: Sequence[Position],
        limits: Limits,
        stop: Stop,
        nodes: int,
    ) -> None:
        self.nodes = nodes
        self._engine, self._rules = engine, engine.rules
        self._position, self._limits, self._stop = history[-1], limits, stop
        self._seen: set[Hashable] = set(map(self._rules.repetition_key, history)) - {None}
        self._killers: dict[int, Move] = {}
        self._quiescence_nodes = 0

    def root(self, biases: Mapping[Move, int], depth: int) -> tuple[int, _Line]:
        """The line that is best once its first move's bias is added, and its score without."""
        self._quiescence_nodes = 0
        best = -INFINITE
        result: tuple[int, _Line] = 0, (PASS,)
        for move, bias in biases.items():
            alpha = _biased(best, -bias)
            after = self._rules.play(self._position, move)
            reply, line = self._negamax(after, 1, depth - 1, -INFINITE, -alpha)
            if -reply > alpha and _biased(-reply, bias) > best:
                best, result = _biased(-reply, bias), (-reply, (move, *line))
        return result

    def _negamax(
        self, position: Position, ply: int, depth: int, alpha: int, beta: int
    ) -> tuple[int, _Line]:
        engine = self._engine
        self.nodes += 1
        if self._stop.is_set() or deepening.is_spent(self.nodes, self._limits):
            raise _Halted
        if self._seen and self._rules.repetition_key(position) in self._seen:
            return 0, ()
        if (exact := engine.exact_score(position)) is not None:
            return _at_ply(exact, ply), ()

        # Past the horizon: https://www.chessprogramming.org/Quiescence_Search
        self._quiescence_nodes += depth < 0
        may_go_on = depth > -_QUIESCENCE_PLIES and self._quiescence_nodes < _QUIESCENCE_NODES
        best: tuple[int, _Line] = -INFINITE, ()
        moves: Iterable[Move]
        if depth > 0 or (may_go_on and not engine.is_quiet(position)):
            moves = sorted(engine.ordered_moves(position), key=self._killers.get(ply, PASS).__ne__)
            depth += depth > 0 and len(moves) == 1  # A forced move costs no depth.
        else:
            best = _at_ply(engine.evaluate(position), ply), ()
            moves = engine.captures(position, -depth) if may_go_on and best[0] < beta else ()

        for move in moves:
            after = self._rules.play(position, move)
            reply, line = self._negamax(after, ply + 1, depth - 1, -beta, -max(alpha, best[0]))
            if -reply > best[0]:
                best = -reply, (move, *line)
            if best[0] >= beta:
                self._killers[ply] = move
                break
        return best


def _at_ply(score: int, ply: int) -> int:
    """A score as the root sees it: a win counts for less the more plies away it is."""
    if abs(score) <= DECISIVE:
        return score
    return score - ply if score > 0 else score + ply


def _biased(score: int, bias: int) -> int:
    """No bias makes a win look worse, or a loss better."""
    return score if abs(score) > DECISIVE else score + bias

"""A whole engine for a game of two sides that take turns, from its moves and its evaluation.

A game supplies two things. `tests/search/toy.py` has both, for a tiny game.

1. A module of compiled functions, each under `@typed()`, with `forceinline=True` if it is small.
   Scores are for the side to move, and a move is any integer.

    State = tuple[int, int]   a position as so many words, passed by value
    class Knowledge           a record of weights and tables, with at least one field
    MAX_MOVES                 in any position; 255 at most
    key_of(state) -> int      see `table.mixed`; equal for positions that count as repeated
    verdict(knowledge, state) -> int
        `UNDECIDED`, or the result: -WIN_SCORE for a game that is lost, 0 for a draw, or a final
        margin. A result that is known ahead may be given too, as WIN_SCORE less its plies; perft
        then needs overriding.
    list_moves(knowledge, state, moves: Words) -> int
        Fill `moves` and count them: at least one. A forced pass is listed as a move.
    after(knowledge, state, move) -> State
    evaluate(knowledge, state) -> int

   And only where the game has use for them:

    promise(knowledge, state, move, depth) -> int
        Higher is tried sooner. The search adds up to ±1024 for how the move did lately.
    is_quiet(knowledge, state) -> bool
        False where the moves are forced, as captures are, so that the search goes on.
    reduction(knowledge, state, move, depth, rank) -> int
        The plies to take from the move tried in this place, until it surprises. Below 0 extends.
    forecast(knowledge, state, depth) -> tuple[int, int]
        A lesser depth and a margin, or 0 for none. A position that misses the window by so much at
        that depth is searched no further (Buro's ProbCut).
    reversible_plies(state) -> int
        How far back the same position may lie. Meeting it again scores as a draw.

2. A subclass of `NegamaxEngine` with `encode` and `decode`, and in the same module

    def create(rules: Rules) -> Engine:
        return MyEngine(rules, my_compiled_module, LEVELS)

   Its constructor fills `self.knowledge`. For a book or a solver, override `play` or `search`.

A forced move costs no depth. The search ends by itself once nothing in it is a guess. A level that
has won takes the shortest way, and one that is lost gives its rival the most chances to go wrong.
"""

import runpy
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random
from types import ModuleType, SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search import deepening, table
from firmware_sim.search.budget import set_limits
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
from firmware_sim.search.levels import Level, hope
from firmware_sim.search.lines import MAX_PLY, best_line
from firmware_sim.search.records import allocate

State: TypeAlias = tuple[int, ...]

UNDECIDED = INFINITE
EARLIER_PLIES = 128
INDEX_BITS = 8

_DEEPEST = 100
_TABLE_MEGABYTES = 32
_NODES_PER_ENTRY = 2
_SLOWER_WIN_PLIES = 4


@cache
def negamax_for(game: ModuleType) -> Any:
    """The names of `negamax.py`, compiled for this game. A solver or self-play may call them."""
    # Under the game's name, which tells its machine code and its cache from another game's.
    names = runpy.run_module("firmware_sim.search.negamax", {"game": game}, game.__name__)
    return SimpleNamespace(**names)


class NegamaxEngine(Engine):
    def __init__(self, rules: Rules, game: ModuleType, levels: Mapping[int, Level]) -> None:
        super().__init__(rules)
        self._game, self._levels = game, levels
        self._compiled = negamax_for(game)
        self._search = allocate(self._compiled.Search)
        table.set_up(self._search.table, _TABLE_MEGABYTES, INDEX_BITS)
        self.knowledge = self._search.knowledge

    @abstractmethod
    def encode(self, position: Position) -> State:
        """Each word is signed, so one with its top bit set is negative."""

    @abstractmethod
    def decode(self, position: Position, move: int) -> Move:
        """The move as `Rules.legal_moves` gives it, or `PASS`."""

    def easily_missed(self, position: Position, move: Move) -> Iterable[Hashable]:
        """What a level's `oversight` applies to: see `Level.biases`."""
        return ()

    def booty(self, position: Position, move: Move) -> int:
        """How many pieces a move wins at once, for a level's `greed`."""
        return 0

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        return self.play_as(history, self._levels[level], seed, stop, pace)

    def play_as(
        self,
        history: Sequence[Position],
        level: Level,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        position, search = history[-1], self._search
        state, limits = self.encode(position), pace.limits(level.nodes, level.depth)
        choices = self._choices(position, state)
        if len(choices) == 1:
            yield from choices
            return
        self._empty_table((limits.nodes or 1 << 14) // _NODES_PER_ENTRY)
        biases = level.biases(
            choices, Random(f"{seed} {state}"), lambda move: self.easily_missed(position, move)
        )
        lures = {choices[m]: bias + level.greed * self.booty(position, m) for m, bias in biases}
        self._begin(history, lures, limits, stop)
        for depth in self._iterations(state, limits):  # noqa: B007 (the last is needed below)
            yield self.decode(position, int(search.choices[0]))
        is_lost = search.score < -DECISIVE or (search.score < 0 and not search.guessed)
        if is_lost and not search.budget.halted:
            # A reply that only wins more slowly is no error, so a deeper look is worth its nodes.
            for plies in (depth, depth + _SLOWER_WIN_PLIES):
                move = self._most_testing(state, plies)
                if not search.budget.halted:
                    yield self.decode(position, move)

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        position, search = history[-1], self._search
        state = self.encode(position)
        choices = self._choices(position, state)
        table.use_all(search.table)
        self._begin(history, {choices[move]: 0 for move in limits.allowed(choices)}, limits, stop)
        for depth in self._iterations(state, limits):
            if is_told := deepening.is_worth_a_report(search.budget.nodes, limits):
                yield self._report(position, depth)
        if not is_told:
            yield self._report(position, depth)

    def forget(self) -> None:
        self._empty_table(None)

    def resize_table(self, megabytes: int) -> None:
        table.resize(self._search.table, megabytes)

    def perft(self, position: Position, depth: int) -> int:
        if depth >= MAX_PLY:
            raise ValueError(f"perft goes to depth {MAX_PLY - 1} at most")
        if depth < 1:
            return 1
        return int(self._compiled.count_leaves(self._search, self.encode(position), depth))

    def _empty_table(self, entries: int | None) -> None:
        table.empty(self._search.table, entries)
        self._search.merits[:] = 0

    def _moves(self, state: State) -> list[int]:
        moves = np.zeros(self._game.MAX_MOVES, np.int64)
        listed: list[int] = moves[: self._game.list_moves(self.knowledge, state, moves)].tolist()
        return listed

    def _choices(self, position: Position, state: State) -> dict[Move, int]:
        return {self.decode(position, move): move for move in self._moves(state)}

    def _begin(
        self, history: Sequence[Position], biases: Mapping[int, int], limits: Limits, stop: Stop
    ) -> None:
        search = self._search
        if hasattr(self._game, "reversible_plies"):
            plies = min(self._game.reversible_plies(self.encode(history[-1])), EARLIER_PLIES)
            keys = [self._game.key_of(self.encode(then)) for then in history[-1 - plies :]]
            search.keys[:] = 0
            search.keys[EARLIER_PLIES + 1 - len(keys) : EARLIER_PLIES + 1] = keys
        # Of moves that score the same, the first is played.
        choices = sorted(biases, key=lambda move: -biases[move])
        search.choice_count = len(choices)
        search.choices[: len(choices)] = choices
        search.biases[: len(choices)] = [biases[move] for move in choices]
        search.budget.nodes = 0
        set_limits(search.budget, limits, stop)

    def _iterations(self, state: State, limits: Limits) -> Iterator[int]:
        """Deepen ply by ply, and yield the depth reached."""
        search = self._search
        for depth in deepening.depths(limits, _DEEPEST):
            self._compiled.search_choices(search, state, depth)
            if search.budget.halted:
                yield depth - 1
                return
            yield depth
            if not search.guessed or WIN_SCORE - abs(search.score) <= depth:
                return

    def _report(self, position: Position, depth: int) -> Report:
        search, line = self._search, []
        for move in best_line(search.lines):
            line.append(self.decode(position, move))
            position = self.rules.play(position, line[-1])
        return Report(depth, int(search.score), int(search.budget.nodes), tuple(line))

    def _most_testing(self, state: State, depth: int) -> int:
        """Of moves that all lose, the one most likely to be answered wrongly; else the best."""
        search = self._search
        choices: list[int] = search.choices[: search.choice_count].tolist()
        best, best_hope = choices[0], 0.0
        for move in choices:
            chance = self._hope(self._game.after(self.knowledge, state, move), depth)
            if search.budget.halted:
                break
            if chance > best_hope:
                best, best_hope = move, chance
        return best

    def _hope(self, state: State, depth: int) -> float:
        """The share of the rival's replies that let the win go, less if the win is easy to see."""
        verdict = self._game.verdict(self.knowledge, state)
        is_known_ahead = DECISIVE < abs(verdict) < WIN_SCORE
        if verdict != UNDECIDED and not is_known_ahead:
            return 0
        search = self._search
        search.keys[EARLIER_PLIES + 1] = self._game.key_of(state)
        replies = [self._game.after(self.knowledge, state, move) for move in self._moves(state)]
        scores = [self._score_if_behind(reply, depth - 1) for reply in replies]
        lost_below = -DECISIVE if search.score < -DECISIVE else 0
        errors = sum(score >= lost_below for score in scores)
        return hope(errors, len(replies), WIN_SCORE + min(scores) - 1)

    def _score_if_behind(self, state: State, depth: int) -> int:
        """Two plies from the root. Of a score above 0, only that it is so."""
        return int(self._compiled.negamax(self._search, state, 2, depth, -INFINITE, 1))

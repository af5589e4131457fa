"""Solves the root with the solver's yes-or-no questions, starting from the midgame's guess."""

import time
from collections.abc import Iterator

import numpy as np

from firmware_sim.games.reversi.engine import solver
from firmware_sim.games.reversi.engine.bitboards import SQUARES
from firmware_sim.games.reversi.engine.midgame import MAX_MOVES, State, after, list_moves, verdict
from firmware_sim.search.interface import MOVE_SCORE, Limits
from firmware_sim.search.negamax_engine import UNDECIDED
from firmware_sim.search.records import allocate

_GROWTH = 2.1
"""A solve takes about this to the power of the empty squares, in nodes."""
_NODES_A_SECOND = 8_000_000
_NODES_FOR_A_GUESS = 1 / 150


def is_due(empties: int, depth: int, nodes: int, limits: Limits) -> bool:
    """Once the guess is good enough, if the limits leave room; else when depth is used up."""
    if limits.depth is not None and limits.depth < empties:
        return False
    expected = _GROWTH**empties
    fits = (limits.nodes is None or expected <= limits.nodes - nodes) and (
        limits.deadline is None
        or expected <= (limits.deadline - time.perf_counter()) * _NODES_A_SECOND
    )
    return depth >= empties - 2 or (fits and nodes >= expected * _NODES_FOR_A_GUESS)


class Ending:
    """Works on a search's record, and leaves its results there as the midgame does."""

    def __init__(self, search: solver.Search) -> None:
        self._search = search
        self._candidates = allocate(solver.Candidates)

    def bound(self, state: State, alpha: int) -> int:
        return solver.solve(self._search, self._candidates, *state, alpha)

    def narrow_down(self, state: State) -> Iterator[bool]:
        """Yield whether the root is solved: for each proof of a better move, and at the end."""
        search = self._search
        choices: list[int] = search.choices[: search.choice_count].tolist()
        lower, upper, guess = -SQUARES, SQUARES, 2 * round(search.score / (2 * MOVE_SCORE))
        while lower < upper:
            wanted = min(max(guess, lower + 2), upper)
            move, guess = self._first_to_reach(state, choices, wanted)
            if search.budget.halted:
                search.score = min(max(search.score, lower * MOVE_SCORE), upper * MOVE_SCORE)
                yield False
                return
            lower, upper = (guess, upper) if guess >= wanted else (lower, guess)
            if guess >= wanted and move != choices[0]:
                choices.insert(0, choices.pop(choices.index(move)))
                search.choices[: len(choices)] = choices
                self._note([move], lower)
                yield False
        self._note([choices[0], *self._line(self._after(state, choices[0]), -lower)], lower)
        search.guessed = False
        yield True

    def _first_to_reach(self, state: State, moves: list[int], wanted: int) -> tuple[int, int]:
        """That move and a lower bound, or else an upper bound for them all."""
        best = -SQUARES
        for move in moves:
            best = max(best, -self.bound(self._after(state, move), -wanted))
            if best >= wanted or self._search.budget.halted:
                break
        return move, best

    def _line(self, state: State, score: int) -> Iterator[int]:
        """Best play from a position with this exact score, as far as the limits allow."""
        knowledge, listed = self._search.knowledge, np.zeros(MAX_MOVES, np.int64)
        while verdict(knowledge, state) == UNDECIDED:
            favourite, _, _ = solver.recall(self._search.table, *state)
            moves = listed[: list_moves(knowledge, state, listed)].tolist()
            moves.sort(key=favourite.__ne__)
            move, _ = self._first_to_reach(state, moves, score)
            if self._search.budget.halted:
                return
            yield move
            state, score = self._after(state, move), -score

    def _after(self, state: State, move: int) -> State:
        return after(self._search.knowledge, state, move)

    def _note(self, line: list[int], discs: int) -> None:
        lines = self._search.lines
        lines.lengths[0], lines.moves[0, : len(line)] = len(line), line
        self._search.score = discs * MOVE_SCORE

"""Solves the root by null-window searches from the midgame's score, as MTD(f) does.

See https://www.chessprogramming.org/MTD(f).
"""

import time
from collections.abc import Iterator

import numpy as np

from firmware_sim.games.reversi.engine import solver
from firmware_sim.games.reversi.engine.bitboards import SQUARES
from firmware_sim.games.reversi.engine.midgame import (
    MAX_MOVES,
    State,
    after,
    list_moves,
    terminal_score,
)
from firmware_sim.jit.structs import allocate
from firmware_sim.search.interface import MOVE_SCORE, Limits
from firmware_sim.search.negamax_engine import UNDECIDED

_GROWTH = 2.1
"""A solve takes about this to the power of the empty squares, in nodes."""
_NODES_A_SECOND = 8_000_000
_NODES_FOR_A_GUESS = 1 / 150


def is_due(empties: int, depth: int, nodes: int, limits: Limits) -> bool:
    """Whether to solve now: once the midgame's score is a good guess and the limits leave room.

    Or else when the midgame search has nearly reached the end of the game.
    """
    if limits.depth is not None and limits.depth < empties:
        return False
    expected = _GROWTH**empties
    fits = (limits.nodes is None or expected <= limits.nodes - nodes) and (
        limits.deadline is None
        or expected <= (limits.deadline - time.perf_counter()) * _NODES_A_SECOND
    )
    return depth >= empties - 2 or (fits and nodes >= expected * _NODES_FOR_A_GUESS)


class EndgameSolver:
    """Works in the midgame search's workspace, and leaves its results there in the same way."""

    def __init__(self, work: solver.Workspace) -> None:
        self._work = work
        self._candidates = allocate(solver.Candidates)

    def bound(self, state: State, alpha: int) -> int:
        return solver.solve(self._work, self._candidates, *state, alpha)

    def solve_root(self, state: State) -> Iterator[bool]:
        """Yield whether the root is solved: for each proof of a better move, and at the end."""
        work = self._work
        root_moves: list[int] = work.root_moves[: work.root_move_count].tolist()
        lower, upper, guess = -SQUARES, SQUARES, 2 * round(work.score / (2 * MOVE_SCORE))
        while lower < upper:
            wanted = min(max(guess, lower + 2), upper)
            move, guess = self._first_to_reach(state, root_moves, wanted)
            if work.budget.halted:
                work.score = min(max(work.score, lower * MOVE_SCORE), upper * MOVE_SCORE)
                yield False
                return
            lower, upper = (guess, upper) if guess >= wanted else (lower, guess)
            if guess >= wanted and move != root_moves[0]:
                root_moves.insert(0, root_moves.pop(root_moves.index(move)))
                work.root_moves[: len(root_moves)] = root_moves
                self._set_result([move], lower)
                yield False
        self._set_result(
            [root_moves[0], *self._line(self._after(state, root_moves[0]), -lower)], lower
        )
        work.is_heuristic = False
        yield True

    def _first_to_reach(self, state: State, moves: list[int], wanted: int) -> tuple[int, int]:
        """The first move that scores `wanted` and its lower bound, or an upper bound on all."""
        best = -SQUARES
        for move in moves:
            best = max(best, -self.bound(self._after(state, move), -wanted))
            if best >= wanted or self._work.budget.halted:
                break
        return move, best

    def _line(self, state: State, score: int) -> Iterator[int]:
        """Best play from a position with this exact score, as far as the limits allow."""
        knowledge, listed = self._work.knowledge, np.zeros(MAX_MOVES, np.int64)
        while terminal_score(knowledge, state) == UNDECIDED:
            tt_move, _, _ = solver.probe_bounds(self._work.tt, *state)
            moves = listed[: list_moves(knowledge, state, listed)].tolist()
            moves.sort(key=tt_move.__ne__)
            move, _ = self._first_to_reach(state, moves, score)
            if self._work.budget.halted:
                return
            yield move
            state, score = self._after(state, move), -score

    def _after(self, state: State, move: int) -> State:
        return after(self._work.knowledge, state, move)

    def _set_result(self, line: list[int], discs: int) -> None:
        pv = self._work.pv
        pv.lengths[0], pv.moves[0, : len(line)] = len(line), line
        self._work.score = discs * MOVE_SCORE

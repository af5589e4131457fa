"""The engine as the firmware and the tools see it: iterative deepening around the search."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random

import numpy as np

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.greedy import greedy_move
from firmware_sim.games.halma.layer import Weights
from firmware_sim.games.halma.small_board.geometry import bitboard
from firmware_sim.games.halma.small_board.handmade import cost_to_go
from firmware_sim.games.halma.small_board.levels import (
    LEVELS,
    at_move,
    is_patient,
    jumps_of,
    when_stuck,
)
from firmware_sim.games.halma.small_board.moves import ends_of
from firmware_sim.games.halma.small_board.network import install
from firmware_sim.games.halma.small_board.perft import perft
from firmware_sim.games.halma.small_board.proof import may_win_soon, prove_shortest_win
from firmware_sim.games.halma.small_board.root import begin
from firmware_sim.games.halma.small_board.search import deepen
from firmware_sim.games.halma.small_board.translation import (
    decode_line,
    decode_move,
    encode_move,
    encode_position,
    stones_of,
)
from firmware_sim.games.halma.small_board.weights import shipped_weights
from firmware_sim.games.halma.small_board.workspace import MAX_PLY, new_workspace
from firmware_sim.search import deepening, table
from firmware_sim.search.budget import set_limits
from firmware_sim.search.interface import (
    UNHURRIED,
    WIN_SCORE,
    Chooser,
    Engine,
    Limits,
    Pace,
    Report,
    Stop,
)
from firmware_sim.search.levels import Level
from firmware_sim.search.lines import best_line

_MAX_DEPTH = MAX_PLY - 2
_MOVES_UNTIL_STUCK = 6
_NODES_PER_ENTRY = 8

_SHARE_FOR_PROOF = 1 / 3
_PROOF_AFTER_DEPTH = {1: 1, 2: 2, 4: 3, 6: 4}
"""The moves of a win to prove, just before the search would see it. Five would take seconds."""


class SmallBoardEngine(Engine):
    def __init__(self, rules: Rules, weights: Weights | None) -> None:
        """Without weights, the evaluation is the hand-made one."""
        super().__init__(rules)
        self._work = new_workspace()
        if weights:
            install(self._work, weights)

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        return self.play_as(history, LEVELS[level], seed, stop, pace)

    def play_as(
        self,
        history: Sequence[Position],
        level: Level,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        work, position = self._work, history[-1]
        level = at_move(when_stuck(level) if _is_stuck(history) else level, position.move_number)
        limits = pace.limits(level.nodes)
        self._empty_table((limits.nodes or 0) // _NODES_PER_ENTRY)
        self._begin(history, level.nodes)
        chance = Random(f"{seed} {work.own} {work.rival}")
        for move, bias in level.biases(self.rules.legal_moves(position), chance, jumps_of):
            work.bias[encode_move(position.turn, move)] += bias
        for _ in self._iterations(limits, stop):
            line = best_line(work.lines)
            yield decode_move(self.rules, position, line[0]) if line else PASS

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        table.use_all(self._work.table)
        self._begin(history, level_nodes=None)
        if limits.moves:
            self._restrict(history[-1], limits.moves)
        for depth, nodes in self._iterations(limits, stop):
            if is_told := deepening.is_worth_a_report(nodes, limits):
                yield self._report(history[-1], depth)
        if not is_told:
            yield self._report(history[-1], depth)

    def forget(self) -> None:
        self._empty_table(None)

    def resize_table(self, megabytes: int) -> None:
        table.resize(self._work.table, megabytes)

    def perft(self, position: Position, depth: int) -> int:
        return perft(*encode_position(position), depth)

    def yardsticks(self) -> Mapping[str, Callable[[], Engine | Chooser]]:
        return {
            "greedy": lambda: partial(greedy_move, self.rules),
            "textbook": partial(_textbook, self.rules),
            "handmade": partial(create_handmade, self.rules),
        }

    def _empty_table(self, entries: int | None) -> None:
        table.empty(self._work.table, entries)
        self._work.promise[:] = 0

    def _begin(self, history: Sequence[Position], level_nodes: int | None) -> None:
        position = history[-1]
        earlier = [stones_of(then, position.turn) for then in reversed(history[-3::-2])]
        self._work.bias[:] = 0  # Also for the moves that `begin` rules out.
        self._work.is_patient = is_patient(level_nodes, position.move_number)
        begin(self._work, *encode_position(position), np.array(earlier, np.int64))

    def _restrict(self, position: Position, moves: Iterable[Move]) -> None:
        work = self._work
        ends = [ends_of(encode_move(position.turn, move)) for move in moves if move != PASS]
        origins = [square for square in range(64) if work.own >> square & 1]
        for stone, origin in enumerate(origins):
            work.root_targets[stone] = bitboard(target for start, target in ends if start == origin)

    def _report(self, position: Position, depth: int) -> Report:
        work = self._work
        line = decode_line(self.rules, position, best_line(work.lines)) or (PASS,)
        return Report(depth, int(work.score), int(work.budget.nodes), line)

    def _iterations(self, limits: Limits, stop: Stop) -> Iterator[tuple[int, int]]:
        """Deepen ply by ply, and yield the depth reached and the nodes that it took."""
        work = self._work
        set_limits(work.budget, limits, stop)
        for depth in deepening.depths(limits, _MAX_DEPTH):
            score, nodes, is_halted = deepen(work, depth)
            if is_halted:
                yield depth - 1, nodes
                return
            is_decided = (
                self._proves_win(_PROOF_AFTER_DEPTH.get(depth, 0), limits, stop)
                or WIN_SCORE - abs(score) <= depth - 2
            )
            yield depth, nodes
            if is_decided:
                return

    def _proves_win(self, moves: int, limits: Limits, stop: Stop) -> bool:
        work = self._work
        if limits.moves:  # A proof tries every move.
            return False
        if moves == 1:  # This costs one node, and no level may miss it.
            return prove_shortest_win(work, moves)
        if not moves or not may_win_soon(work):
            return False
        set_limits(work.budget, limits, stop, _SHARE_FOR_PROOF)
        is_proved = prove_shortest_win(work, moves)
        set_limits(work.budget, limits, stop)
        return is_proved


def _is_stuck(history: Sequence[Position]) -> bool:
    """Whether the latest moves of the side to move have all been idle."""
    costs = [cost_to_go(stones_of(then, history[-1].turn)) for then in history[::-2]]
    latest, before = costs[:_MOVES_UNTIL_STUCK], costs[_MOVES_UNTIL_STUCK:]
    return bool(before) and min(latest) >= min(before)


def _textbook(rules: Rules) -> Chooser:
    # Only a match needs it, and importing it compiles it.
    from firmware_sim.games.halma.small_board.baselines import textbook_move

    return partial(textbook_move, rules)


def create(rules: Rules) -> Engine:
    return SmallBoardEngine(rules, shipped_weights())


def create_handmade(rules: Rules) -> Engine:
    """The same search with the hand-made evaluation."""
    return SmallBoardEngine(rules, None)

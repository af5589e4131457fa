"""The engine as the firmware and the tools see it: iterative deepening around the search."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.small_board.halting import set_limits
from firmware_sim.games.halma.small_board.handmade import cost_to_go
from firmware_sim.games.halma.small_board.levels import LEVELS, Level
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
from firmware_sim.games.halma.small_board.weights import Weights, shipped_weights
from firmware_sim.games.halma.small_board.workspace import MAX_PLY, TABLE_ENTRIES, new_workspace
from firmware_sim.search.interface import WIN_SCORE, Engine, Limits, Report, Stop

_MAX_DEPTH = MAX_PLY - 2
_MOVES_UNTIL_STUCK = 6
_NODES_WORTH_A_REPORT = 100_000

_SHARE_FOR_PROOF = 1 / 3
_PROOF_AFTER_DEPTH = {1: 1, 2: 2, 4: 3, 6: 4}
"""The moves of a win to prove, just before the search would see it. Five would take seconds."""


class SmallBoardEngine:
    def __init__(self, rules: Rules, weights: Weights | None) -> None:
        """Without weights, the evaluation is the hand-made one."""
        self._rules = rules
        self._work = new_workspace()
        if weights:
            install(self._work, weights)

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop
    ) -> Iterator[Move]:
        return self.play_as(history, LEVELS[level], seed, stop)

    def play_as(
        self, history: Sequence[Position], level: Level, seed: int, stop: Stop
    ) -> Iterator[Move]:
        work, position = self._work, history[-1]
        if _is_stuck(history):
            level = level.when_stuck()
        # A short search gets a small table, which is quick to empty.
        self._empty_table(min(TABLE_ENTRIES, 1 << (level.nodes // 8).bit_length()))
        self._begin(history)
        chance = Random(f"{seed} {work.own} {work.rival}")
        moves = self._rules.legal_moves(position)
        for move, bias in level.at_move(position.move_number).biases(moves, chance):
            work.bias[encode_move(position.turn, move)] += bias
        for _ in self._iterations(Limits(nodes=level.nodes), stop):
            yield (
                decode_move(self._rules, position, int(work.lines[0, 0]))
                if work.line_lengths[0]
                else PASS
            )

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        work = self._work
        work.table_mask = TABLE_ENTRIES - 1
        self._begin(history)
        for depth, is_last in self._iterations(limits, stop):
            # Against the clock, a report must not take longer than the search that it tells of.
            if is_last or limits.deadline is None or work.nodes >= _NODES_WORTH_A_REPORT:
                moves = work.lines[0, : work.line_lengths[0]].tolist()
                line = decode_line(self._rules, history[-1], moves) or (PASS,)
                yield Report(depth, int(work.score), int(work.nodes), line)

    def forget(self) -> None:
        self._empty_table(TABLE_ENTRIES)

    def perft(self, position: Position, depth: int) -> int:
        return perft(*encode_position(position), depth)

    def _empty_table(self, entries: int) -> None:
        self._work.table[:entries] = 0
        self._work.table_mask = entries - 1
        self._work.promise[:] = 0

    def _begin(self, history: Sequence[Position]) -> None:
        position = history[-1]
        earlier = [stones_of(then, position.turn) for then in reversed(history[-3::-2])]
        self._work.bias[:] = 0  # Also for the moves that `begin` rules out.
        begin(self._work, *encode_position(position), np.array(earlier, np.int64))

    def _iterations(self, limits: Limits, stop: Stop) -> Iterator[tuple[int, bool]]:
        """Deepen ply by ply. Yield the depth reached, and whether the search ends with it."""
        work = self._work
        last_depth = _MAX_DEPTH if limits.depth is None else max(1, min(limits.depth, _MAX_DEPTH))
        set_limits(work, limits, stop)
        for depth in range(1, last_depth + 1):
            deepen(work, depth)
            if work.halted:
                yield depth - 1, True
                return
            is_last = (
                self._proves_win(_PROOF_AFTER_DEPTH.get(depth, 0), limits, stop)
                or WIN_SCORE - abs(work.score) <= depth - 2
                or depth == last_depth
            )
            yield depth, is_last
            if is_last:
                return

    def _proves_win(self, moves: int, limits: Limits, stop: Stop) -> bool:
        work = self._work
        if moves == 1:  # This costs one node, and no level may miss it.
            return prove_shortest_win(work, moves)
        if not moves or not may_win_soon(work):
            return False
        set_limits(work, limits, stop, _SHARE_FOR_PROOF)
        is_proved = prove_shortest_win(work, moves)
        set_limits(work, limits, stop)
        return is_proved


def _is_stuck(history: Sequence[Position]) -> bool:
    """Whether the latest moves of the side to move have all been idle."""
    costs = [cost_to_go(stones_of(then, history[-1].turn)) for then in history[::-2]]
    latest, before = costs[:_MOVES_UNTIL_STUCK], costs[_MOVES_UNTIL_STUCK:]
    return bool(before) and min(latest) >= min(before)


def create(rules: Rules) -> Engine:
    return SmallBoardEngine(rules, shipped_weights())


def create_handmade(rules: Rules) -> Engine:
    """The same search with the hand-made evaluation."""
    return SmallBoardEngine(rules, None)

"""The 8×8 engine's root: its moves and biases, and a proof of short wins between the depths."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

import numpy as np

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.greedy import greedy_move
from firmware_sim.games.halma.small_board.geometry import (
    bitboard,
    decode_move,
    encode_move,
    encode_position,
    stones_of,
)
from firmware_sim.games.halma.small_board.handmade import cost_to_go
from firmware_sim.games.halma.small_board.levels import (
    LEVELS,
    MOVES_UNTIL_STUCK,
    at_move,
    is_patient,
    jumps_of,
    when_stuck,
)
from firmware_sim.games.halma.small_board.moves import ends_of, perft
from firmware_sim.games.halma.small_board.nnue import install
from firmware_sim.games.halma.small_board.proof import may_win_soon, prove_shortest_win
from firmware_sim.games.halma.small_board.root_filters import set_root
from firmware_sim.games.halma.small_board.search import search_root
from firmware_sim.games.halma.small_board.workspace import MAX_PLY, Workspace, new_workspace
from firmware_sim.games.halma.weights import Weights, shipped_weights
from firmware_sim.search.budget import set_limits
from firmware_sim.search.driver import Iteration, SearchDriver
from firmware_sim.search.interface import WIN_SCORE, Chooser, Engine, Limits, Stop
from firmware_sim.search.levels import Level

_NODES_PER_ENTRY = 8

_SHARE_FOR_PROOF = 1 / 3
_PROOF_AFTER_DEPTH = {1: 1, 2: 2, 4: 3, 6: 4}
"""By depth: the moves of a win to prove, just before the search would see it. Five take seconds."""


class SmallBoardEngine(SearchDriver[Workspace]):
    max_depth = MAX_PLY - 2

    def __init__(self, rules: Rules, weights: Weights | None) -> None:
        """Without weights, the evaluation is the hand-made one."""
        super().__init__(rules, new_workspace(), LEVELS)
        if weights:
            install(self._work, weights)

    def baselines(self) -> Mapping[str, Callable[[], Engine | Chooser]]:
        return {
            "greedy": lambda: partial(greedy_move, self.rules),
            "textbook": partial(_textbook, self.rules),
            "handmade": partial(SmallBoardEngine, self.rules, None),
        }

    def _set_root(self, history: Sequence[Position], moves: frozenset[Move] | None) -> None:
        self._load_position(history, level_nodes=None)
        if moves:
            work, turn = self._work, history[-1].turn
            ends = [ends_of(encode_move(turn, move)) for move in moves if move != PASS]
            origins = [square for square in range(64) if work.own >> square & 1]
            for stone, origin in enumerate(origins):
                work.root_targets[stone] = bitboard(end for start, end in ends if start == origin)

    def _set_root_for_level(self, history: Sequence[Position], level: Level, seed: int) -> None:
        work, position = self._work, history[-1]
        self._load_position(history, level.nodes)
        chance = Random(f"{seed} {work.own} {work.rival}")
        for move, bias in level.biases(self.rules.legal_moves(position), chance, jumps_of):
            work.bias[encode_move(position.turn, move)] += bias

    def _adjust_level(self, history: Sequence[Position], level: Level) -> Level:
        return at_move(when_stuck(level) if _is_stuck(history) else level, history[-1].move_number)

    def _search_depth(self, depth: int, limits: Limits, stop: Stop) -> Iteration:
        score, is_halted = search_root(self._work, depth)
        if is_halted:
            return Iteration.HALTED
        is_proved = self._proves_win(_PROOF_AFTER_DEPTH.get(depth, 0), limits, stop)
        is_decided = is_proved or WIN_SCORE - abs(score) <= depth - 2
        return Iteration.FINAL if is_decided else Iteration.COMPLETE

    def _decode_move(self, position: Position, move: int) -> Move:
        return decode_move(self.rules, position, move)

    def _count_leaves(self, position: Position, depth: int) -> int:
        return perft(*encode_position(position), depth)

    def _table_entries(self, nodes: int) -> int:
        return nodes // _NODES_PER_ENTRY

    def _clear_history(self) -> None:
        self._work.expected_gain[:] = 0

    def _load_position(self, history: Sequence[Position], level_nodes: int | None) -> None:
        position = history[-1]
        earlier = [stones_of(then, position.turn) for then in reversed(history[-3::-2])]
        self._work.bias[:] = 0  # Also for the moves that `set_root` rules out.
        self._work.is_patient = is_patient(level_nodes, position.move_number)
        set_root(self._work, *encode_position(position), np.array(earlier, np.int64))

    def _proves_win(self, moves: int, limits: Limits, stop: Stop) -> bool:
        """Whether a win within so many moves is proved. It then becomes the root's result."""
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
    """Whether the latest moves of the side to move have all failed to bring it nearer the goal."""
    costs = [cost_to_go(stones_of(then, history[-1].turn)) for then in history[::-2]]
    latest, before = costs[:MOVES_UNTIL_STUCK], costs[MOVES_UNTIL_STUCK:]
    return bool(before) and min(latest) >= min(before)


def _textbook(rules: Rules) -> Chooser:
    # Only a match needs it, and importing it compiles it.
    from firmware_sim.games.halma.small_board.baselines import textbook_move

    return partial(textbook_move, rules)


def create(rules: Rules) -> Engine:
    return SmallBoardEngine(rules, shipped_weights("halma"))

"""Reversi as the shared negamax sees it. A move is its square's number."""

from firmware_sim.games.reversi.engine import evaluation
from firmware_sim.games.reversi.engine.bitboards import (
    CORNERS,
    SQUARES,
    final_margin,
    flips,
    targets,
)
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.structs import Words
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.negamax_engine import UNDECIDED
from firmware_sim.search.transposition import hash_pair

State = tuple[int, int]
"""The discs of the side to move, and its rival's."""
Knowledge = evaluation.Knowledge

MAX_MOVES = SQUARES
PASS_MOVE = SQUARES

_CAREFUL_EMPTIES = 6
_EVALUATING_DEPTH = 3


@typed(forceinline=True)
def key_of(state: State) -> int:
    return hash_pair(state[0], state[1])


@typed(forceinline=True)
def terminal_score(knowledge: Knowledge, state: State) -> int:
    own, rival = state
    if targets(own, rival) or targets(rival, own):
        return UNDECIDED
    return MOVE_SCORE * final_margin(own, rival)


@typed(forceinline=True)
def list_moves(knowledge: Knowledge, state: State, moves: Words) -> int:
    left, count = targets(state[0], state[1]), 0
    moves[0] = PASS_MOVE
    while left:
        moves[count] = lowest_bit(left)
        left &= left - 1
        count += 1
    return max(count, 1)


@typed(forceinline=True)
def after(knowledge: Knowledge, state: State, move: int) -> State:
    own, rival = state
    if move == PASS_MOVE:
        return rival, own
    turned = flips(own, rival, move & 63)
    return rival ^ turned, own ^ turned | 1 << move


evaluate = evaluation.evaluate_patterns


@inner(forceinline=True)
def order_score(knowledge: Knowledge, state: State, move: int, depth: int) -> int:
    """Fastest first: a good move that leaves few replies has the smallest tree."""
    rival, own = after(knowledge, state, move)
    replies = count_bits(targets(rival, own))
    if depth < _EVALUATING_DEPTH:
        return 1024 * (CORNERS >> (move & 63) & 1) - 200 * replies
    return -8 * evaluate(knowledge, (rival, own)) - 400 * replies


@inner(forceinline=True)
def probcut(knowledge: Knowledge, state: State, depth: int, excess: int) -> tuple[int, int]:
    """The depth and margin. Depths of the same parity agree best.

    The margins are a little over their usual difference, which grows as the board fills.
    """
    empties = count_bits(~(state[0] | state[1]))
    if empties <= _CAREFUL_EMPTIES:
        return 0, 0
    if depth < 4:
        return depth // 3, 70 * (88 - empties) >> 3
    return depth // 4 * 2 + depth % 2, 12 * (66 - empties)

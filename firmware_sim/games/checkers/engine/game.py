"""Checkers as the shared negamax asks for it."""

import numpy as np

from firmware_sim.games.checkers.engine import moves, tablebase
from firmware_sim.games.checkers.engine.moves import (
    State,
    can_move,
    fill_moves,
    is_threatened,
    moved,
    must_capture,
)
from firmware_sim.games.checkers.engine.nnue import Network, install, score_of
from firmware_sim.games.checkers.engine.weights import KINGS_ONLY, SHIPPED_SIZE, SIZE, Weights
from firmware_sim.games.checkers.rules import QUIET_PLIES_TO_DRAW
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import byte_at, count_bits
from firmware_sim.jit.structs import Words, attach
from firmware_sim.search.interface import WIN_SCORE
from firmware_sim.search.negamax_engine import UNDECIDED
from firmware_sim.search.transposition import hash_pair

MAX_MOVES = moves.MAX_MOVES
REVERSIBLE_PLIES_TO_DRAW = QUIET_PLIES_TO_DRAW
ASPIRATION_WIDTH = 6

_LOG = np.array([(n**16).bit_length() - 1 for n in range(1, MAX_MOVES + 1)])
"""16 log₂(n + 1), in integers so that every machine has the same table."""


class Knowledge:
    network: Network
    tablebase_address: int
    is_selective: bool
    """Whether moves are pruned and reduced. Self-play's searches are too small for that."""


def install_weights(knowledge: Knowledge, weights: Weights) -> None:
    install(knowledge.network, weights)
    knowledge.tablebase_address = attach(knowledge, weights.endings, knowledge.tablebase_address)


@typed(forceinline=True)
def key_of(state: State) -> int:
    own, rival, kings, _ = state
    return hash_pair(own | kings << 35, rival | kings >> 29 << 35)


@typed(forceinline=True)
def reversible_plies(state: State) -> int:
    return state[3] >> 1


@inner(forceinline=True)
def _has_few_pieces(state: State) -> bool:
    """Whether the tablebase may have the position."""
    return count_bits(state[0] | state[1]) <= KINGS_ONLY


@inner(forceinline=True)
def _entry_of(state: State) -> int:
    return tablebase.index_of(state) if _has_few_pieces(state) else SIZE


@typed(forceinline=True)
def terminal_score(knowledge: Knowledge, state: State) -> int:
    if not can_move(state):
        return -WIN_SCORE
    return 0 if reversible_plies(state) >= QUIET_PLIES_TO_DRAW else UNDECIDED


@inner(forceinline=True)
def tablebase_score(knowledge: Knowledge, state: State) -> int:
    index = _entry_of(state)
    if index >= SHIPPED_SIZE or must_capture(state):
        return UNDECIDED
    plies = byte_at(knowledge.tablebase_address + index) - 1
    return 0 if plies < 0 else WIN_SCORE - plies if plies & 1 else plies - WIN_SCORE


@typed(forceinline=True)
def list_moves(knowledge: Knowledge, state: State, moves: Words) -> int:
    return fill_moves(state, moves)


@typed(forceinline=True)
def after(knowledge: Knowledge, state: State, move: int) -> State:
    return moved(state, move)


@inner(forceinline=True)
def is_quiet(knowledge: Knowledge, state: State) -> bool:
    """Whether neither side has a capture, and the tablebase does not lie a ply ahead."""
    is_sharp = must_capture(state) or is_threatened(state)
    return not (is_sharp or _entry_of(state) < SIZE)


@inner(forceinline=True)
def is_futile(knowledge: Knowledge, state: State, child: State, rank: int) -> bool:
    """Whether this is a late move that leaves a piece to be captured."""
    if not knowledge.is_selective or rank < 2:
        return False
    return must_capture(child) and not (must_capture(state) or _has_few_pieces(state))


@inner(forceinline=True)
def evaluate(knowledge: Knowledge, state: State) -> int:
    return score_of(knowledge.network, state)


@inner(forceinline=True)
def probcut(knowledge: Knowledge, state: State, depth: int, excess: int) -> tuple[int, int]:
    """At low depths this is futility pruning, as the depth to search is 0."""
    if not knowledge.is_selective or must_capture(state) or (depth == 0 and _has_few_pieces(state)):
        return 0, 0
    if depth == 0:  # A piece is threatened, which the static eval does not see.
        return 0, 80 if excess > 0 else 35
    if depth < 3:
        return 0, 0 if is_threatened(state) else 50
    margin = 9 + 3 * depth
    return 7 * depth >> 4, margin if 8 * abs(excess) >= 7 * margin else 0


@inner(forceinline=True)
def reduction(knowledge: Knowledge, state: State, depth: int, rank: int, excess: int) -> int:
    """More for a later move, a deeper search, and a position that evaluates below alpha."""
    if not knowledge.is_selective or depth < 2 or rank == 0 or must_capture(state):
        return 0
    sixteenths: int = 7 * _LOG[min(depth, MAX_MOVES) - 1] * _LOG[rank] >> 8
    return max(0, sixteenths - 5 * min(max(excess, -40), 40) // 8 >> 4)

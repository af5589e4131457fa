"""Checkers as the shared negamax asks for it."""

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


class Knowledge:
    network: Network
    tablebase_address: int
    is_selective: bool
    """Whether ProbCut and late move reductions are on. Self-play's searches are too small."""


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
def _entry_of(state: State) -> int:
    is_known = count_bits(state[0] | state[1]) <= KINGS_ONLY
    return tablebase.index_of(state) if is_known else SIZE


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
def evaluate(knowledge: Knowledge, state: State) -> int:
    return score_of(knowledge.network, state)


@inner(forceinline=True)
def probcut(knowledge: Knowledge, state: State, depth: int) -> tuple[int, int]:
    """At low depths this is futility pruning, as the depth to search is 0."""
    if not knowledge.is_selective or depth < 1 or must_capture(state):
        return 0, 0
    if depth < 3:  # With no search to find a shot, only a lead of most of a man is trusted.
        return 0, 0 if is_threatened(state) else 70
    return 7 * depth >> 4, 12 + 3 * depth


@inner(forceinline=True)
def reduction(knowledge: Knowledge, state: State, move: int, depth: int, rank: int) -> int:
    if not knowledge.is_selective or depth < 3 or rank < 2 or must_capture(state):
        return 0
    return 1 + (depth >= 6 and rank >= 4)

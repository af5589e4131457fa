"""Checkers as the shared negamax asks for it."""

from firmware_sim.games.checkers.engine import moves
from firmware_sim.games.checkers.engine.moves import (
    State,
    can_move,
    captured_by,
    fill_moves,
    is_threatened,
    moved,
    must_capture,
)
from firmware_sim.games.checkers.rules import QUIET_PLIES_TO_DRAW
from firmware_sim.search.compiling import typed
from firmware_sim.search.interface import MOVE_SCORE, WIN_SCORE
from firmware_sim.search.intrinsics import count_bits
from firmware_sim.search.negamax_engine import UNDECIDED
from firmware_sim.search.records import Words
from firmware_sim.search.table import mixed

MAX_MOVES = moves.MAX_MOVES


class Knowledge:
    crown: int


@typed(forceinline=True)
def key_of(state: State) -> int:
    own, rival, kings, _ = state
    return mixed(own | kings << 35, rival | kings >> 29 << 35)


@typed(forceinline=True)
def reversible_plies(state: State) -> int:
    return state[3] >> 1


@typed(forceinline=True)
def verdict(knowledge: Knowledge, state: State) -> int:
    if not can_move(state):
        return -WIN_SCORE
    return 0 if reversible_plies(state) >= QUIET_PLIES_TO_DRAW else UNDECIDED


@typed(forceinline=True)
def list_moves(knowledge: Knowledge, state: State, moves: Words) -> int:
    return fill_moves(state, moves)


@typed(forceinline=True)
def after(knowledge: Knowledge, state: State, move: int) -> State:
    return moved(state, move)


@typed(forceinline=True)
def is_quiet(knowledge: Knowledge, state: State) -> bool:
    return not must_capture(state) and not is_threatened(state)


@typed(forceinline=True)
def promise(knowledge: Knowledge, state: State, move: int, depth: int) -> int:
    return count_bits(captured_by(move)) << 11


@typed(forceinline=True)
def evaluate(knowledge: Knowledge, state: State) -> int:
    own, rival, kings, _ = state
    crowns = count_bits(own & kings) - count_bits(rival & kings)
    return MOVE_SCORE * (count_bits(own) - count_bits(rival)) + knowledge.crown * crowns

"""Sets up the root, and drops or penalises the moves that would keep a game from ending.

Halma has no draws. Left to itself, a strong search waits for ever when whoever moves on first gives
away a jump, and walls in its corner when that is the only way not to lose.
"""

from typing import Any

from firmware_sim.games.halma.small_board.geometry import FROM_DIAGONAL, PROGRESS, STONES, Bitboard
from firmware_sim.games.halma.small_board.handmade import cost_to_go, handmade_lead
from firmware_sim.games.halma.small_board.moves import after, find_targets, move_from
from firmware_sim.games.halma.small_board.nnue import progress_of, refresh_accumulator
from firmware_sim.games.halma.small_board.terms import (
    HOPELESS,
    IDLING_PENALTY,
    LAST_STRAGGLER_DIAGONAL,
    LAST_WALL_DIAGONAL,
    LONG_PATIENCE,
    MOST_IDLING_PENALTIES,
    PATIENCE,
    REPETITION_PENALTY,
)
from firmware_sim.games.halma.small_board.workspace import Workspace
from firmware_sim.jit.compiling import compiled, typed
from firmware_sim.jit.intrinsics import lowest_bit
from firmware_sim.jit.structs import Words


@typed()
def _insist_on_advance(work: Workspace, last_diagonal: int) -> None:
    """Allow only forward moves by the stones up to this diagonal, if there are any."""
    origins = work.own
    any_left = 0
    for stone in range(STONES):
        diagonal = PROGRESS[lowest_bit(origins)]
        origins &= origins - 1
        forward = work.root_targets[stone] & FROM_DIAGONAL[diagonal + 1]
        work.targets[stone] = forward if diagonal <= last_diagonal else 0
        any_left |= work.targets[stone]
    if any_left:
        for stone in range(STONES):
            work.root_targets[stone] = work.targets[stone]


@compiled(allocates=False)
def _nearest_approach(own: Bitboard, earlier: Any) -> tuple[int, int]:
    """The lowest cost to go so far, and how many moves have been idle since it was reached."""
    nearest, idle_moves = cost_to_go(own), 0
    for age in range(1, len(earlier) + 1):
        if cost_to_go(earlier[-age]) <= nearest:
            nearest, idle_moves = cost_to_go(earlier[-age]), age
    return nearest, idle_moves


@compiled(allocates=False)
def _discourage_shuffling(work: Workspace, earlier: Any, nearest: int, idle_moves: int) -> None:
    """Penalise going back to an earlier formation, and idling again."""
    for_idling = IDLING_PENALTY * min(idle_moves, MOST_IDLING_PENALTIES)
    origins = work.own
    for stone in range(STONES):
        origin = lowest_bit(origins)
        origins &= origins - 1
        targets = work.root_targets[stone]
        while targets:
            move = move_from(origin, lowest_bit(targets))
            targets &= targets - 1
            moved = after(work.own, move)
            penalty = for_idling * (cost_to_go(moved) >= nearest)
            for formation in earlier:
                penalty += REPETITION_PENALTY * (formation == moved)
            work.bias[move] = -penalty


@typed()
def set_root(
    work: Workspace, own: Bitboard, rival: Bitboard, first_moves: int, earlier: Words
) -> None:
    """Make this position the root. `earlier` has `own` at its previous turns, oldest first."""
    work.own, work.rival, work.first_moves = own, rival, first_moves
    work.budget.nodes = work.budget.next_poll = work.score = work.pv.lengths[0] = 0
    work.budget.halted = False
    work.progress[0] = progress_of(own, rival)
    for view in range(2):
        refresh_accumulator(work, own, rival, 0, view)
    find_targets(own, rival, work.root_targets)
    nearest, idle_moves = _nearest_approach(own, earlier)
    if handmade_lead(own, rival) <= HOPELESS:
        _insist_on_advance(work, LAST_WALL_DIAGONAL)
    if idle_moves >= (LONG_PATIENCE if work.is_patient else PATIENCE):
        _insist_on_advance(work, LAST_STRAGGLER_DIAGONAL)
    _discourage_shuffling(work, earlier, nearest, idle_moves)

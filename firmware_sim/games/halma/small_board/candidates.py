"""Gives each move a static eval, by which the search orders, reduces and prunes it."""

from typing import Any

from firmware_sim.games.halma.pruning import PLY
from firmware_sim.games.halma.small_board.geometry import (
    FROM_DIAGONAL,
    GOAL,
    HOME,
    PROGRESS,
    STONES,
    Bitboard,
)
from firmware_sim.games.halma.small_board.handmade import handmade_lead
from firmware_sim.games.halma.small_board.moves import move_from
from firmware_sim.games.halma.small_board.nnue import lead_on, lifted, weights_at
from firmware_sim.games.halma.small_board.workspace import MOVE_BITS, Workspace
from firmware_sim.jit.compiling import compiled, typed
from firmware_sim.jit.intrinsics import lowest_bit, reverse_bits
from firmware_sim.jit.vectors import at_most, blend, loader, store, where_not_negative
from firmware_sim.search.interface import INFINITE, MOVE_SCORE, WIN_SCORE

MOVE_MASK = (1 << MOVE_BITS) - 1
"""A candidate is `score << MOVE_BITS | move`, so that candidates compare by their scores."""

_load_row = loader(64)

_MAX_RETREAT = 1
_GAIN_LIMIT = 4 * MOVE_SCORE
_GAIN_MARGIN, _GAIN_MARGIN_A_PLY, _LEAST_DEFICIT = 22, 20, -76
_SECOND_CHANCE = 2
"""A move's expected gain grows by this whenever it is legal, so that none is pruned for ever."""


@typed()
def prune_by_expected_gain(
    work: Workspace, own: Bitboard, ply: int, depth: int, deficit: int
) -> None:
    """Narrow `work.targets` to the moves worth evaluating, which is where the time goes.

    This is a history heuristic: a move gains about as much as it did in the positions nearby, so
    those are left out that have lately gained far less than the `deficit` of the static eval.
    """
    margin = _GAIN_MARGIN + _GAIN_MARGIN_A_PLY * max(0, depth - PLY) // PLY
    needed = min(max(deficit, _LEAST_DEFICIT) - margin, _GAIN_LIMIT + 1)  # It must fit in a lane.
    for stone in range(STONES):
        origin = lowest_bit(own)
        own &= own - 1
        targets = work.targets[stone] & FROM_DIAGONAL[max(0, PROGRESS[origin] - _MAX_RETREAT)]
        row = work.expected_gain[ply & 1, origin]
        expected_gain = _load_row(row)
        work.targets[stone] = targets & where_not_negative(expected_gain - needed)
        store(
            row, blend(targets, at_most(expected_gain + _SECOND_CHANCE, _GAIN_LIMIT), expected_gain)
        )


@typed()
def score_moves(
    work: Workspace, own: Bitboard, rival: Bitboard, ply: int, static_eval: int, enough: int
) -> int:
    """List the moves to `work.targets` as candidates, and return their number.

    The best comes first, and the list ends as soon as that scores `enough`. `static_eval` is the
    score of the position itself.
    """
    candidates, expected_gain = work.candidates[ply], work.expected_gain[ply & 1]
    weights = weights_at(work, ply)[1]
    occupied = own | reverse_bits(rival)
    can_win = work.first_moves - ply < 2
    count = 0
    best = -INFINITE << MOVE_BITS
    origins = own
    for stone in range(STONES):
        origin = lowest_bit(origins)
        origins &= origins - 1
        targets = work.targets[stone]
        if not targets:
            continue
        accumulator = lifted(work, ply, weights[origin])
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            move, change = move_from(origin, target), 1 << origin | 1 << target
            if (occupied ^ change) & GOAL == GOAL and can_win:
                score = WIN_SCORE - ply - 1
            elif (occupied ^ change) & HOME == HOME:
                score = ply + 1 - WIN_SCORE
            elif work.has_network:
                score = lead_on(work, accumulator, weights[target])
            else:
                score = -handmade_lead(rival, own ^ change)
            if ply:
                gain = min(max(score - static_eval, -_GAIN_LIMIT), _GAIN_LIMIT)
                surprise = gain - expected_gain[origin, target]
                # A rise is believed a little sooner than a fall.
                expected_gain[origin, target] += max(5 * surprise >> 3, surprise >> 1)
            candidates[count] = min(score << MOVE_BITS | move, best)
            best = max(score << MOVE_BITS | move, best)
            count += 1
        if best >> MOVE_BITS >= enough:
            break
    candidates[0] = best
    work.budget.nodes += count
    return count


@compiled(forceinline=True, allocates=False)
def put_first(candidates: Any, count: int, move: int) -> None:
    """Swap this move to the front of the candidates, if it is among them."""
    for index in range(1, count):
        if candidates[index] & MOVE_MASK == move:
            candidates[0], candidates[index] = candidates[index], candidates[0]

"""Evaluates every move of a position. The search orders, reduces and prunes by these scores."""

from typing import Any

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
from firmware_sim.games.halma.small_board.network import lead_on, lift
from firmware_sim.games.halma.small_board.square_rows import blend, load_row, where_not_negative
from firmware_sim.games.halma.small_board.workspace import MOVE_BITS, Workspace
from firmware_sim.search.compiling import compiled, typed
from firmware_sim.search.interface import INFINITE, MOVE_SCORE, WIN_SCORE
from firmware_sim.search.intrinsics import lowest_bit, reverse_bits
from firmware_sim.search.vectors import at_most, store

MOVE_MASK = (1 << MOVE_BITS) - 1
"""A candidate is `score << MOVE_BITS | move`, so that candidates compare by their scores."""

_MAX_RETREAT = 1
_PROMISE_LIMIT = 4 * MOVE_SCORE
_SECOND_CHANCE = 2
"""A move's promise grows by this whenever it is legal, so that none is left out for ever."""


@typed()
def keep_promising(work: Workspace, own: Bitboard, ply: int, needed: int) -> None:
    """Narrow `work.targets` to the moves worth evaluating, which is where the time goes.

    A move gains about as much as it did in the positions nearby, so those that lately gained less
    than `needed` are left out.
    """
    needed = min(needed, _PROMISE_LIMIT + 1)  # So that it fits in a lane.
    for stone in range(STONES):
        origin = lowest_bit(own)
        own &= own - 1
        targets = work.targets[stone] & FROM_DIAGONAL[max(0, PROGRESS[origin] - _MAX_RETREAT)]
        row = work.promise[ply & 1, origin]
        promise = load_row(row)
        work.targets[stone] = targets & where_not_negative(promise - needed)
        store(row, blend(targets, at_most(promise + _SECOND_CHANCE, _PROMISE_LIMIT), promise))


@typed()
def score_moves(
    work: Workspace, own: Bitboard, rival: Bitboard, ply: int, estimate: int, enough: int
) -> int:
    """List the moves to `work.targets` as candidates, and return their number.

    The best comes first, and the list ends as soon as that scores `enough`. `estimate` is the
    score of the position itself.
    """
    candidates, promise = work.candidates[ply], work.promise[ply & 1]
    occupied = own | reverse_bits(rival)
    can_win = work.first_moves - ply < 2
    count = 0
    best = -INFINITE << MOVE_BITS
    origins = own
    for stone in range(STONES):
        origin = lowest_bit(origins)
        origins &= origins - 1
        targets = work.targets[stone]
        if targets and work.has_network:
            lift(work, ply, origin)
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            move, change = move_from(origin, target), 1 << origin | 1 << target
            if (occupied ^ change) & GOAL == GOAL and can_win:
                score = WIN_SCORE - ply - 1
            elif (occupied ^ change) & HOME == HOME:
                score = ply + 1 - WIN_SCORE
            elif work.has_network:
                score = lead_on(work, target)
            else:
                score = -handmade_lead(rival, own ^ change)
            if ply:
                surprise = min(max(score - estimate, -_PROMISE_LIMIT), _PROMISE_LIMIT)
                promise[origin, target] = (promise[origin, target] + surprise) >> 1
            candidates[count] = min(score << MOVE_BITS | move, best)
            best = max(score << MOVE_BITS | move, best)
            count += 1
        if best >> MOVE_BITS >= enough:
            break
    candidates[0] = best
    work.budget.nodes += count
    return count


@compiled(forceinline=True, _nrt=False)
def put_first(candidates: Any, count: int, move: int) -> None:
    for index in range(1, count):
        if candidates[index] & MOVE_MASK == move:
            candidates[0], candidates[index] = candidates[index], candidates[0]

"""The endgame solver: a null-window search to the end of the game, with scores in discs.

It returns a bound on the score: a lower one if that is above `alpha`, else an upper one.
"""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import numpy as np

from firmware_sim.games.reversi.engine import midgame
from firmware_sim.games.reversi.engine.bitboards import (
    CORNERS,
    SQUARES,
    Bitboard,
    final_margin,
    flips,
    squares_where,
    stable_discs,
    targets,
)
from firmware_sim.games.reversi.engine.evaluation import evaluate_patterns
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import count_bits, lowest_bit, recurse
from firmware_sim.jit.structs import Array
from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.negamax_engine import negamax_for
from firmware_sim.search.transposition import (
    EXACT,
    TranspositionTable,
    hash_pair,
    prefetch,
    tt_probe,
    tt_store,
)

if TYPE_CHECKING:
    Workspace: TypeAlias = Any
else:
    Workspace = negamax_for(midgame).Workspace

# From so many empty squares on, each of these saves more than it costs.
_SORTING_EMPTIES = 7
_TABLE_EMPTIES = 8
_LOOKAHEAD_EMPTIES = 11
_EVALUATING_EMPTIES = 12

# Moves are tried by rising cost, in hundredths of a disc.
_REPLY_COST, _ODD_QUARTER_COST, _CORNER_COST, _TT_MOVE_COST = 170, -50, -30, -100_000

_BELOW_ALL = -SQUARES - 1


def _quarter_of(square: int) -> Bitboard:
    return squares_where(
        lambda file, rank: (file // 4, rank // 4) == (square // 4 % 2, square // 32)
    )


_QUARTERS = np.array([_quarter_of(square) for square in range(SQUARES)], np.int64)


class Candidates:
    """The moves of the line at hand, by the number of empty squares."""

    turned: Annotated[Array, np.int64, SQUARES, SQUARES]
    """By square."""
    order: Annotated[Array, np.int64, SQUARES, SQUARES]
    """Each move's cost, and below that its square."""


@inner(forceinline=True)
def _last_square(own: Bitboard, rival: Bitboard) -> int:
    """The final margin with one square left."""
    square, lead = lowest_bit(~(own | rival)), 2 * count_bits(own) - (SQUARES - 1)
    turned = flips(own, rival, square)
    if turned:
        return lead + 1 + 2 * count_bits(turned)
    turned = flips(rival, own, square)
    if turned:
        return lead - 1 - 2 * count_bits(turned)
    return lead + 1 if lead > 0 else lead - 1


@inner()
def _solve_few(budget: Budget, own: Bitboard, rival: Bitboard, alpha: int, odd: Bitboard) -> int:
    """The bound with few empties. Parity orders the moves: quarters with an `odd` count first."""
    budget.nodes += 1
    left = targets(own, rival)
    if not left:
        if not targets(rival, own):
            return final_margin(own, rival)
        return -recurse(budget, rival, own, -alpha - 1, odd)
    best, is_last_but_one = _BELOW_ALL, count_bits(own | rival) == SQUARES - 2
    while left and best <= alpha:
        choice = left & odd or left
        square = lowest_bit(choice & CORNERS or choice)
        left ^= 1 << square
        turned = flips(own, rival, square)
        ours, theirs = own ^ turned | 1 << square, rival ^ turned
        if is_last_but_one:
            score = _last_square(theirs, ours)
        else:
            score = recurse(budget, theirs, ours, -alpha - 1, odd ^ _QUARTERS[square])
        best = max(best, -score)
    return best


@inner(forceinline=True)
def _odd_quarters(empty: Bitboard) -> Bitboard:
    odd = 0
    for corner in (0, 7, 56, 63):
        odd |= _QUARTERS[corner] * (count_bits(empty & _QUARTERS[corner]) & 1)
    return odd


@inner(forceinline=True)
def _key(own: Bitboard, rival: Bitboard) -> int:
    """A hash key unlike the midgame's, whose transposition table the solver shares."""
    return ~hash_pair(own, rival)


@typed(forceinline=True)
def probe_bounds(table: TranspositionTable, own: Bitboard, rival: Bitboard) -> tuple[int, int, int]:
    """The TT move or -1, and both bounds, which an entry holds as its depth and its score."""
    move, lower, _, upper = tt_probe(table, _key(own, rival), 0)
    return move - 1, lower - SQUARES, SQUARES - upper


@inner(forceinline=True)
def _list_candidates(
    work: Workspace, candidates: Candidates, own: Bitboard, rival: Bitboard, alpha: int, best: int
) -> int:
    """List the moves fastest first, by how few replies they leave, and return their number."""
    empty, left, count = ~(own | rival), targets(own, rival), 0
    empties, odd = count_bits(empty), _odd_quarters(empty)
    while left:
        square = lowest_bit(left)
        left &= left - 1
        turned = candidates.turned[empties, square] = flips(own, rival, square)
        ours, theirs = own ^ turned | 1 << square, rival ^ turned
        if empties > _TABLE_EMPTIES:
            prefetch(work.tt, _key(theirs, ours))
        replies = targets(theirs, ours)
        cost = (
            _REPLY_COST * (count_bits(replies) + count_bits(replies & CORNERS))
            + _ODD_QUARTER_COST * (odd >> square & 1)
            + _CORNER_COST * (CORNERS >> square & 1)
            + _TT_MOVE_COST * (square == best)
        )
        if empties >= _EVALUATING_EMPTIES:
            cost += evaluate_patterns(work.knowledge, (theirs, ours))
        candidates.order[empties, count] = cost << 6 | square
        count += 1
        if empties >= _LOOKAHEAD_EMPTIES and -probe_bounds(work.tt, theirs, ours)[2] > alpha:
            candidates.order[empties, 0] = square  # An enhanced transposition cutoff.
            return 1
    return count


@typed()
def solve(
    work: Workspace, candidates: Candidates, own: Bitboard, rival: Bitboard, alpha: int
) -> int:
    """A bound on the final margin. It means nothing once the budget has halted."""
    budget, empty = work.budget, ~(own | rival)
    empties = count_bits(empty)
    if empties < _SORTING_EMPTIES:
        return _solve_few(budget, own, rival, alpha, _odd_quarters(empty))
    budget.nodes += 1
    # The stability cutoff, where it is likely to pay: the rival keeps its stable discs.
    if alpha >= max(2 * empties - 4, SQUARES - 2 * count_bits(rival)):
        ceiling = SQUARES - 2 * count_bits(stable_discs(rival, empty))
        if ceiling <= alpha:
            return ceiling

    tt_move, lower, upper = -1, -SQUARES, SQUARES
    if empties >= _TABLE_EMPTIES:
        tt_move, lower, upper = probe_bounds(work.tt, own, rival)
        if lower > alpha or must_halt(budget):
            return lower
        if upper <= alpha:
            return upper

    count = _list_candidates(work, candidates, own, rival, alpha, tt_move)
    if not count:
        if not targets(rival, own):
            return final_margin(own, rival)
        return -recurse(work, candidates, rival, own, -alpha - 1)
    best, order = _BELOW_ALL, candidates.order[empties]
    for rank in range(count):
        cheapest = order[rank]
        for other in range(rank + 1, count):
            cheapest, order[other] = min(cheapest, order[other]), max(cheapest, order[other])
        square = cheapest & 63
        turned = candidates.turned[empties, square]
        ours, theirs = own ^ turned | 1 << square, rival ^ turned
        best = max(best, -recurse(work, candidates, theirs, ours, -alpha - 1))
        if best > alpha:
            tt_move = square
            break

    if empties >= _TABLE_EMPTIES and not budget.halted:
        lower, upper = (best, upper) if best > alpha else (lower, best)
        key = _key(own, rival)
        tt_store(work.tt, key, 0, tt_move + 1, lower + SQUARES, EXACT, SQUARES - upper)
    return best

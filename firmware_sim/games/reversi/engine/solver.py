"""The exact ending. Scores are in discs here, and every search asks one question: above `alpha`?

The answer is a bound on the score: a lower one if it is above `alpha`, else an upper one.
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
    safe_discs,
    squares_where,
    targets,
)
from firmware_sim.games.reversi.engine.evaluation import worth
from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.intrinsics import count_bits, lowest_bit, recurse
from firmware_sim.search.negamax_engine import negamax_for
from firmware_sim.search.records import Array
from firmware_sim.search.table import EXACT, Table, look_up, mixed, prefetch, remember

if TYPE_CHECKING:
    Search: TypeAlias = Any
else:
    Search = negamax_for(midgame).Search

# From so many empty squares on, each of these saves more than it costs.
_SORTING_EMPTIES = 7
_TABLE_EMPTIES = 8
_LOOKAHEAD_EMPTIES = 11
_EVALUATING_EMPTIES = 12

# Moves are tried by rising cost, in hundredths of a disc.
_REPLY_COST, _ODD_QUARTER_COST, _CORNER_COST, _FAVOURITE_COST = 170, -50, -30, -100_000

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
    """Quarters with an `odd` number of empties come first, as one may have the last move there."""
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
    """Unlike the midgame's, whose table the solver shares."""
    return ~mixed(own, rival)


@typed(forceinline=True)
def recall(table: Table, own: Bitboard, rival: Bitboard) -> tuple[int, int, int]:
    """The best square or -1, and both bounds, which an entry holds as its depth and its score."""
    move, lower, _, upper = look_up(table, _key(own, rival), 0)
    return move - 1, lower - SQUARES, SQUARES - upper


@inner(forceinline=True)
def _list_candidates(
    search: Search, candidates: Candidates, own: Bitboard, rival: Bitboard, alpha: int, best: int
) -> int:
    """Fastest first: a move that leaves few replies has a small tree. Returns their number."""
    empty, left, count = ~(own | rival), targets(own, rival), 0
    empties, odd = count_bits(empty), _odd_quarters(empty)
    while left:
        square = lowest_bit(left)
        left &= left - 1
        turned = candidates.turned[empties, square] = flips(own, rival, square)
        ours, theirs = own ^ turned | 1 << square, rival ^ turned
        if empties > _TABLE_EMPTIES:
            prefetch(search.table, _key(theirs, ours))
        replies = targets(theirs, ours)
        cost = (
            _REPLY_COST * (count_bits(replies) + count_bits(replies & CORNERS))
            + _ODD_QUARTER_COST * (odd >> square & 1)
            + _CORNER_COST * (CORNERS >> square & 1)
            + _FAVOURITE_COST * (square == best)
        )
        if empties >= _EVALUATING_EMPTIES:
            cost += worth(search.knowledge, (theirs, ours))
        candidates.order[empties, count] = cost << 6 | square
        count += 1
        if empties >= _LOOKAHEAD_EMPTIES and -recall(search.table, theirs, ours)[2] > alpha:
            candidates.order[empties, 0] = square  # It is known to be enough.
            return 1
    return count


@typed()
def solve(
    search: Search, candidates: Candidates, own: Bitboard, rival: Bitboard, alpha: int
) -> int:
    """Means nothing once the budget has halted."""
    budget, empty = search.budget, ~(own | rival)
    empties = count_bits(empty)
    if empties < _SORTING_EMPTIES:
        return _solve_few(budget, own, rival, alpha, _odd_quarters(empty))
    budget.nodes += 1
    if alpha >= max(2 * empties - 4, SQUARES - 2 * count_bits(rival)):  # Else it rarely pays.
        ceiling = SQUARES - 2 * count_bits(safe_discs(rival, empty))
        if ceiling <= alpha:
            return ceiling

    favourite, lower, upper = -1, -SQUARES, SQUARES
    if empties >= _TABLE_EMPTIES:
        favourite, lower, upper = recall(search.table, own, rival)
        if lower > alpha or must_halt(budget):
            return lower
        if upper <= alpha:
            return upper

    count = _list_candidates(search, candidates, own, rival, alpha, favourite)
    if not count:
        if not targets(rival, own):
            return final_margin(own, rival)
        return -recurse(search, candidates, rival, own, -alpha - 1)
    best, order = _BELOW_ALL, candidates.order[empties]
    for rank in range(count):
        cheapest = order[rank]
        for other in range(rank + 1, count):
            cheapest, order[other] = min(cheapest, order[other]), max(cheapest, order[other])
        square = cheapest & 63
        turned = candidates.turned[empties, square]
        ours, theirs = own ^ turned | 1 << square, rival ^ turned
        best = max(best, -recurse(search, candidates, theirs, ours, -alpha - 1))
        if best > alpha:
            favourite = square
            break

    if empties >= _TABLE_EMPTIES and not budget.halted:
        lower, upper = (best, upper) if best > alpha else (lower, best)
        key = _key(own, rival)
        remember(search.table, key, 0, favourite + 1, lower + SQUARES, EXACT, SQUARES - upper)
    return best

"""The solver: a null-window alpha-beta search to the end of the game, with scores as margins.

A margin is 0 for a draw. Otherwise it is 1 more than the discs that the winner still has to spare,
and negative if the side to move loses. Unlike a count of plies, it stays the same along a line of
best play, so the transposition table needs no adjusting.
"""

from typing import Annotated

import numpy as np

from firmware_sim.games.four_in_a_row.engine.bitboards import (
    ACROSS,
    CENTRE_FIRST,
    COLUMN,
    FALLING,
    RISING,
    STRIDE,
    UP,
    fours,
    landings,
    threats_of,
    under,
)
from firmware_sim.games.four_in_a_row.engine.book import NOT_IN_BOOK, Book, margin_in_book
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import count_bits, prefetch, set_word, shift_right, word_at
from firmware_sim.jit.structs import Array
from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.transposition import TranspositionTable

BEYOND = 31
"""More than any margin."""

# An entry is the top of the key, and six bits each for the free squares and the two bounds.
_KEY_SHIFT = 18
LEAST_ENTRIES = 2 << _KEY_SHIFT
"""With so many, a place holds the rest of the key, and no entry can be taken for another's."""

_WORTH_PROBING_AHEAD = 12
_MOST_SQUARES = 56


class Workspace:
    budget: Budget
    tt: TranspositionTable
    book: Book
    followers_rows: int
    """The top row, and every second one below it."""
    order: Annotated[Array, np.int64, _MOST_SQUARES + 1, 8]
    """By the number of free squares: each move's order score, above its column's first bit."""


@inner(forceinline=True)
def _key_of(own: int, free: int) -> int:
    """A hash key that no two positions share, as each step of it can be undone."""
    key = (own - free) * 0x2545F4914F6CDD1D
    return key ^ shift_right(key, 32)


@inner(forceinline=True)
def _place_of(work: Workspace, key: int) -> int:
    """The address of a key's bucket of two entries: the one that took most work, and the newest."""
    return work.tt.address + 8 * (key << 1 & work.tt.mask)


@inner(forceinline=True)
def _probe_bounds(work: Workspace, key: int) -> tuple[int, int]:
    place = _place_of(work, key)
    entry = word_at(place)
    if (entry ^ key) >> _KEY_SHIFT:
        entry = word_at(place + 8)
        if (entry ^ key) >> _KEY_SHIFT:
            entry = 0
    return (entry >> 6 & 63) - BEYOND, BEYOND - (entry & 63)


@inner(forceinline=True)
def _store_bounds(work: Workspace, key: int, empties: int, low: int, high: int) -> None:
    place = _place_of(work, key)
    if word_at(place) >> 12 & 63 > empties:
        place += 8
    set_word(place, key & -1 << _KEY_SHIFT | empties << 12 | low + BEYOND << 6 | BEYOND - high)


@inner(forceinline=True)
def _claimeven_bound(work: Workspace, own: int, rival: int, free: int, threats: int) -> int:
    """The mover's best margin if the rival always answers on top of its disc (Allis's claimeven).

    It takes an even number of free squares. The rival answers the first disc in a column with an
    odd number by evening out another, and the mover is granted all those squares.
    """
    followed = free & work.followers_rows & ~landings(free)
    own |= free & ~followed & under(threats & followed)
    rival |= followed
    own_lines, rival_lines = fours(own, UP), 0
    for step in (ACROSS, RISING, FALLING):
        lines = fours(rival, step)
        rival_lines |= lines
        own_lines |= fours(own, step) & under(lines)  # Of two parallel lines the lower fills first.
    return BEYOND if own_lines else -1 if rival_lines else 0


@typed()
def bound(work: Workspace, own: int, rival: int, free: int, target: int) -> int:
    """A lower bound on the margin if that reaches `target`, and otherwise an upper bound.

    The mover must have no win at once. The result means nothing once the budget has halted.
    """
    work.budget.nodes += 1
    empties, threats, playable = count_bits(free), threats_of(rival, free), landings(free)
    forced = playable & threats
    playable = (forced or playable) & ~(threats >> 1)
    if not playable or forced & forced - 1:
        return -(empties >> 1)
    low, high = -(empties - 2 >> 1), empties - 1 >> 1
    if empties <= 2:
        return 0
    if low >= target:
        return low
    if target >= 0 and not empties & 1:
        high = min(high, _claimeven_bound(work, own, rival, free, threats))
    if high < target:
        return high
    if not playable & playable - 1 and empties != work.book.empties:
        return -bound(work, rival, own | playable, free ^ playable, 1 - target)

    key = _key_of(own, free)
    low, high = _probe_bounds(work, key)
    if low >= target:
        return low
    if high < target:
        return high
    if must_halt(work.budget):
        return 0
    if empties == work.book.empties:
        margin = margin_in_book(work.book, own, rival)
        if margin != NOT_IN_BOOK:
            _store_bounds(work, key, empties, margin, margin)
            return margin

    order, count, own_threats = work.order[empties], 0, threats_of(own, free)
    for rank in range(7):
        shift = STRIDE * CENTRE_FIRST[rank]
        move = playable & COLUMN << shift
        if move:
            prefetch(_place_of(work, _key_of(rival, free ^ move)))
            made = threats_of(own | move, free ^ move)
            urgent = made & landings(free ^ move)
            wins = urgent & (urgent - 1 | made >> 1) != 0
            # A threat just above the rival's never comes due, and one that is opened is blocked.
            order_score = count_bits(made & ~(threats << 1)) - 2 * (own_threats & move << 1 != 0)
            order[count] = (order_score + 16 * wins) * 8 - rank << 6 | shift
            count += 1
    # https://www.chessprogramming.org/Enhanced_Transposition_Cutoff
    if empties >= _WORTH_PROBING_AHEAD:
        for index in range(count):
            move = playable & COLUMN << (order[index] & 63)
            margin = -_probe_bounds(work, _key_of(rival, free ^ move))[1]
            if margin >= target:
                return margin

    best = -BEYOND
    for index in range(count):
        first = order[index]
        for other in range(index + 1, count):
            first, order[other] = max(first, order[other]), min(first, order[other])
        move = playable & COLUMN << (first & 63)
        best = max(best, -bound(work, rival, own | move, free ^ move, 1 - target))
        if work.budget.halted:
            return 0
        if best >= target:
            break
    low, high = (best, high) if best >= target else (low, best)
    _store_bounds(work, key, empties, low, high)
    return best

"""Computes the endgame tablebase backwards from the ends of games, ply by ply.

See https://www.chessprogramming.org/Retrograde_Analysis.
"""

from functools import cache
from itertools import combinations
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from firmware_sim.games.checkers.engine.moves import (
    BITS,
    BOARD,
    FAR_RANK,
    MAX_MOVES,
    State,
    fill_moves,
    moved,
    must_capture,
    turned,
)
from firmware_sim.games.checkers.engine.tablebase import index_of
from firmware_sim.games.checkers.engine.weights import (
    BALANCES,
    KINGS_ONLY,
    SHIPPED_SIZE,
    SIZE,
    SPANS,
)
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.structs import Array, Words, allocate

_HOME_RANK = 0b1111
_LOST = 1
_NO_WIN = 255


class _Workspace:
    entries: Annotated[Array, np.uint8, SIZE + 1]
    """A position that is never settled is a draw."""
    open_moves: Annotated[Array, np.uint8, SIZE + 1]
    """How many moves are not yet known to lose. 0 where the tables need no entry."""
    moves: Annotated[Array, np.int64, MAX_MOVES]


@cache
def computed_tablebase() -> NDArray[np.uint8]:
    work = allocate(_Workspace)
    for pieces in range(2, KINGS_ONLY + 1):
        _solve(work, [balance for balance in BALANCES if sum(balance) == pieces])
    entries, is_needed = (each[:SHIPPED_SIZE] for each in (work.entries, work.open_moves))
    # An entry that is never read repeats the one before it, and so packs into next to nothing.
    return entries[np.maximum.accumulate(np.arange(len(entries), dtype=np.int32) * (is_needed > 0))]


def _solve(work: _Workspace, balances: list[tuple[int, int]]) -> None:
    """Solve these balances of material. The endings with fewer pieces are solved already."""
    tables = [(SPANS[own, rival], _sets(own), _sets(rival)) for own, rival in balances]
    for span, own_sets, rival_sets in tables:
        _initialise(work, span.start, span.stop, own_sets, rival_sets)
    entry = _LOST
    while any(work.entries[span.start : span.stop].max() >= entry for span, _, _ in tables):
        for span, own_sets, rival_sets in tables:
            places = np.flatnonzero(work.entries[span.start : span.stop] == entry)
            _propagate(work, entry, places, own_sets, rival_sets)
        entry += 1


def _sets(pieces: int) -> NDArray[np.int64]:
    return np.sort([sum(1 << bit for bit in bits) for bits in combinations(BITS, pieces)])


@inner()
def _state_at(place: int, own_sets: Words, rival_sets: Words) -> State:
    """The reverse of `index_of`, within one table."""
    rest, rival_place = divmod(place, len(rival_sets))
    men, own_place = divmod(rest, len(own_sets))
    own, rival, kings = own_sets[own_place], rival_sets[rival_place], 0
    left = count_bits(own) + count_bits(rival)
    for pieces in (own, rival):
        while pieces:
            left -= 1
            kings |= (~men >> left & 1) << lowest_bit(pieces)
            pieces &= pieces - 1
    return own, rival, kings, 0


@typed()
def _initialise(
    work: _Workspace, start: int, stop: int, own_sets: Words, rival_sets: Words
) -> None:
    """Count each position's moves, and settle those that have none or must capture."""
    for index in range(start, stop):
        state = _state_at(index - start, own_sets, rival_sets)
        own, rival, kings, _ = state
        if own & rival or (own & FAR_RANK | rival & _HOME_RANK) & ~kings:
            continue
        count = fill_moves(state, work.moves[:])
        if count and not must_capture(state):
            work.open_moves[index] = count
            continue
        quickest_win, slowest_loss, can_draw = _NO_WIN, _LOST, False
        for move in work.moves[:count]:
            later = moved(state, move)
            entry = work.entries[index_of(later)] if later[0] else _LOST
            can_draw |= entry == 0
            quickest_win = min(quickest_win, entry + 1) if entry & 1 else quickest_win
            slowest_loss = max(slowest_loss, entry + 1)
        if quickest_win < _NO_WIN:
            work.entries[index] = quickest_win
        elif not can_draw:
            work.entries[index] = slowest_loss


@inner()
def _update_predecessor(work: _Workspace, entry: int, earlier: State) -> None:
    index = index_of(earlier)
    if work.open_moves[index] and not work.entries[index]:
        if entry & 1 or work.open_moves[index] == 1:
            work.entries[index] = entry + 1
        else:
            work.open_moves[index] -= 1


@typed()
def _propagate(
    work: _Workspace, entry: int, places: Words, own_sets: Words, rival_sets: Words
) -> None:
    """Update each position that is one step before one of these, which all have this entry."""
    for place in places:
        later = _state_at(place, own_sets, rival_sets)
        own, rival, kings = turned(later[1]), turned(later[0]), turned(later[2])
        free, pieces = BOARD & ~(own | rival), own
        while pieces:
            target = pieces & -pieces
            pieces ^= target
            for origin in (target >> 4, target >> 5, target << 4, target << 5):
                if not origin & free:
                    continue
                before, others = own ^ target ^ origin, kings & ~target
                if target & kings:
                    _update_predecessor(work, entry, (before, rival, others | origin, 0))
                if origin < target and target & (FAR_RANK | ~kings):
                    _update_predecessor(work, entry, (before, rival, others, 0))

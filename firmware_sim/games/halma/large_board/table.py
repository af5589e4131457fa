"""The hash table: what the search found in positions that it may meet again."""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.records import Array, signature
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import DECISIVE

MAX_ENTRIES = 1 << 19

# A score that is both bounds is exact.
LOWER_BOUND, UPPER_BOUND = 1, 2


class Table:
    mask: int
    """One less than the number of entries in use."""
    keys: Annotated[Array, np.int64, MAX_ENTRIES]
    moves: Annotated[Array, np.int32, MAX_ENTRIES]
    scores: Annotated[Array, np.int16, MAX_ENTRIES]
    depths: Annotated[Array, np.int8, MAX_ENTRIES]
    bounds: Annotated[Array, np.int8, MAX_ENTRIES]


def empty(table: Table, entries: int) -> None:
    """Start afresh with about this many entries. A short search so has little to wipe."""
    size = min(MAX_ENTRIES, 1 << entries.bit_length())
    table.mask = size - 1
    table.keys[:size] = 0


@compiled(signature(int, int, int))
def moved_by(score: int, plies: int) -> int:
    """A score as seen from `plies` further down the line, where a win is that much nearer."""
    if score > DECISIVE:
        return score + plies
    if score < -DECISIVE:
        return score - plies
    return score


@compiled(signature(None, Table, int, int, int, int, int))
def store(table: Table, key: int, move: int, score: int, depth: int, bounds: int) -> None:
    entry = key & table.mask
    table.keys[entry] = key
    table.moves[entry] = move
    table.scores[entry] = score
    table.depths[entry] = depth
    table.bounds[entry] = bounds

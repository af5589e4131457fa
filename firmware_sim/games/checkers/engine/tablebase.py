"""Indexes the endgame tablebase (https://www.chessprogramming.org/Endgame_Tablebases).

An entry is a byte: 0 for a draw, or else 1 more than the plies that the game lasts if the winner
hurries and the loser holds out. The mover wins if those plies are odd.
"""

from math import comb

import numpy as np

from firmware_sim.games.checkers.engine.moves import WIDTH, State
from firmware_sim.games.checkers.engine.weights import KINGS_ONLY, SIZE, SPANS
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import count_bits, lowest_bit

_START_OF = np.array(
    [[SPANS.get((own, rival), [SIZE])[0] for rival in range(6)] for own in range(6)]
)
_SETS = np.array([comb(32, pieces) for pieces in range(4)])
_SETS_BELOW = np.array([[comb(bit - bit // 9, n) for bit in range(WIDTH)] for n in range(4)])


@inner(forceinline=True)
def _numbered(pieces: int, kings: int, men: int) -> tuple[int, int]:
    """The set's place among those of its size, and `men` with one more bit for each piece."""
    place = count = 0
    while pieces:
        bit, count = lowest_bit(pieces), count + 1
        pieces &= pieces - 1
        place += _SETS_BELOW[count, bit]
        men = 2 * men + (~kings >> bit & 1)
    return place, men


@inner()
def index_of(state: State) -> int:
    """A position's index, by the pieces' kinds and each side's squares. SIZE if it has none."""
    own, rival, kings, _ = state
    ours, theirs = count_bits(own), count_bits(rival)
    if ours + theirs > (KINGS_ONLY if kings == own | rival else KINGS_ONLY - 1):
        return SIZE
    start = _START_OF[ours, theirs]
    if start == SIZE:
        return SIZE
    own_place, men = _numbered(own, kings, 0)
    rival_place, men = _numbered(rival, kings, men)
    return int(start + (men * _SETS[ours] + own_place) * _SETS[theirs] + rival_place)

"""Counts move sequences, to check the move generator and to time it."""

from typing import Any

import numpy as np

from firmware_sim.games.halma.small_board.geometry import STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import LANES, find_targets, result
from firmware_sim.search.compiling import compiled
from firmware_sim.search.intrinsics import count_bits, lowest_bit


@compiled("int64(int64, int64, int64, int64, int64[:, ::1])", _nrt=False)
def _count(own: Bitboard, rival: Bitboard, first_moves: int, depth: int, targets: Any) -> int:
    if result(own, rival, first_moves):
        return 0
    find_targets(own, rival, targets[depth])
    leaves = 0
    if depth == 1:
        for stone in range(STONES):
            leaves += count_bits(targets[depth, stone])
        return leaves
    origins = own
    for stone in range(STONES):
        lifted = own ^ origins & -origins
        origins &= origins - 1
        remaining = targets[depth, stone]
        while remaining:
            moved = lifted | 1 << lowest_bit(remaining)
            remaining &= remaining - 1
            leaves += _count(rival, moved, first_moves - 1, depth - 1, targets)
    return leaves


def perft(own: Bitboard, rival: Bitboard, first_moves: int, depth: int) -> int:
    """`first_moves` is the number of sides that have yet to make their first move."""
    if depth < 1:
        return 1
    return _count(own, rival, first_moves, depth, np.zeros((depth + 1, LANES), np.int64))

"""Legal moves as a plain array, for the baseline and the trainer. The search needs no such list."""

import numpy as np
from numpy.typing import NDArray

from firmware_sim.engine.compiling import compiled
from firmware_sim.engine.small_board.geometry import STONES, Bitboard
from firmware_sim.engine.small_board.machine import lowest_bit
from firmware_sim.engine.small_board.moves import LANES, MAX_MOVES, find_targets


@compiled("int64[::1](int64, int64)")
def legal_moves(own: Bitboard, rival: Bitboard) -> NDArray[np.int64]:
    targets, moves = np.empty(LANES, np.int64), np.empty(MAX_MOVES, np.int64)
    find_targets(own, rival, targets)
    count = 0
    for stone in range(STONES):
        origin = lowest_bit(own)
        own &= own - 1
        remaining = targets[stone]
        while remaining:
            moves[count] = origin << 6 | lowest_bit(remaining)
            remaining &= remaining - 1
            count += 1
    return moves[:count]

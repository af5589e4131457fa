"""Legal moves as a plain list, for the code that tries them all. The search needs no such list."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from firmware_sim.games.halma.small_board.geometry import ANYWHERE, STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import LANES, MAX_MOVES, find_targets, move_from
from firmware_sim.search.compiling import compiled
from firmware_sim.search.intrinsics import lowest_bit


@compiled(_nrt=False)
def list_moves(own: Bitboard, rival: Bitboard, onto: Bitboard, targets: Any, moves: Any) -> int:
    """Fill `moves` with those that end on the squares `onto`; count them. `targets` is scratch."""
    find_targets(own, rival, targets)
    count = 0
    for stone in range(STONES):
        origin = lowest_bit(own)
        own &= own - 1
        remaining = targets[stone] & onto
        while remaining:
            moves[count] = move_from(origin, lowest_bit(remaining))
            remaining &= remaining - 1
            count += 1
    return count


@compiled()
def legal_moves(own: Bitboard, rival: Bitboard) -> NDArray[np.int64]:
    moves = np.empty(MAX_MOVES, np.int64)
    return moves[: list_moves(own, rival, ANYWHERE, np.empty(LANES, np.int64), moves)]

"""The hand-made evaluation: distance, the centre, the last stone, and parity classes."""

import numpy as np

from firmware_sim.games.halma.small_board.geometry import GOAL, STONES, Bitboard, squares_where
from firmware_sim.jit.compiling import typed
from firmware_sim.jit.intrinsics import count_bits, lowest_bit

# In hundredths of a move, as tuned by SPSA in self-play.
_PER_DIAGONAL = 4
_PER_DIAGONAL_SQUARED = 1.55
_OFF_CENTRE_SQUARED = 3.8
_OUTSIDE_GOAL = 19
_WRONG_CLASS = 13
_TEMPO = 47

_LAST_STONE_PERCENT = 80
"""The stone with the highest cost counts this much more."""


def _square_cost(row: int, column: int) -> int:
    diagonals = 14 - row - column
    cost = _PER_DIAGONAL * diagonals + _PER_DIAGONAL_SQUARED * diagonals**2
    if diagonals > 3:
        cost += _OUTSIDE_GOAL + _OFF_CENTRE_SQUARED * (row - column) ** 2
    return int(cost)


def _parity_class(corner: int) -> Bitboard:
    return squares_where(lambda row, column: (row % 2, column % 2) == divmod(corner, 2))


_COSTS = np.array([_square_cost(*divmod(square, 8)) for square in range(64)])
_CLASSES = tuple(_parity_class(corner) for corner in range(4))


@typed()
def cost_to_go(stones: Bitboard) -> int:
    """An estimate of the moves that a side still needs, in hundredths."""
    cost = 0
    # Jumps keep a stone in its class, so each stone too many for the goal's squares must step.
    for squares in _CLASSES:
        cost += _WRONG_CLASS * max(0, count_bits(stones & squares) - count_bits(GOAL & squares))
    last = 0
    for _ in range(STONES):
        square_cost = _COSTS[lowest_bit(stones)]
        stones &= stones - 1
        cost += square_cost
        last = max(last, square_cost)
    return cost + last * _LAST_STONE_PERCENT // 100


@typed()
def handmade_lead(own: Bitboard, rival: Bitboard) -> int:
    """The hand-made score for the side to move."""
    return cost_to_go(rival) - cost_to_go(own) + _TEMPO

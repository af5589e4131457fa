"""The hand-made evaluation: distance, the centre, the last stone, and parity classes."""

from firmware_sim.games.halma.small_board.geometry import GOAL, STONES, Bitboard, squares_where
from firmware_sim.games.halma.small_board.terms import (
    LAST_STONE_PERCENT,
    SQUARE_COSTS,
    TEMPO,
    WRONG_CLASS,
)
from firmware_sim.jit.compiling import typed
from firmware_sim.jit.intrinsics import count_bits, lowest_bit


def _parity_class(corner: int) -> Bitboard:
    return squares_where(lambda row, column: (row % 2, column % 2) == divmod(corner, 2))


_CLASSES = tuple(_parity_class(corner) for corner in range(4))


@typed(forceinline=True)
def cost_to_go(stones: Bitboard) -> int:
    """An estimate of the moves that a side still needs, in hundredths."""
    cost = 0
    # Jumps keep a stone in its class, so each stone too many for the goal's squares must step.
    for squares in _CLASSES:
        cost += WRONG_CLASS * max(0, count_bits(stones & squares) - count_bits(GOAL & squares))
    last = 0
    for _ in range(STONES):
        square_cost = SQUARE_COSTS[lowest_bit(stones)]
        stones &= stones - 1
        cost += square_cost
        last = max(last, square_cost)
    return cost + last * LAST_STONE_PERCENT // 100


@typed(forceinline=True)
def handmade_lead(own: Bitboard, rival: Bitboard) -> int:
    """The hand-made score for the side to move."""
    return cost_to_go(rival) - cost_to_go(own) + TEMPO

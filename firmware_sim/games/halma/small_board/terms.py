"""The numbers of the hand-made evaluation and of the root filters, for both engines."""

import numpy as np

from firmware_sim.search.interface import MOVE_SCORE

# In hundredths of a move, as tuned by SPSA in self-play.
_PER_DIAGONAL = 4
_PER_DIAGONAL_SQUARED = 1.55
_OFF_CENTRE_SQUARED = 3.8
_OUTSIDE_GOAL = 19
WRONG_CLASS = 13
TEMPO = 47

LAST_STONE_PERCENT = 80
"""The stone with the highest cost counts this much more."""


def _square_cost(row: int, column: int) -> int:
    diagonals = 14 - row - column
    cost = _PER_DIAGONAL * diagonals + _PER_DIAGONAL_SQUARED * diagonals**2
    if diagonals > 3:
        cost += _OUTSIDE_GOAL + _OFF_CENTRE_SQUARED * (row - column) ** 2
    return int(cost)


SQUARE_COSTS = np.array([_square_cost(*divmod(square, 8)) for square in range(64)])

# The root filters.
REPETITION_PENALTY = MOVE_SCORE
IDLING_PENALTY = MOVE_SCORE // 3
MOST_IDLING_PENALTIES = 2
PATIENCE, LONG_PATIENCE = 2, 6
"""After this many idle moves a straggler must go on. No penalty would outweigh a certain loss."""

HOPELESS = -7 * MOVE_SCORE
LAST_STRAGGLER_DIAGONAL = 8
LAST_WALL_DIAGONAL = 4

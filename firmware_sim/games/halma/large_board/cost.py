"""A side's cost: an estimate, in hundredths, of the moves that it still needs.

It is the sum of its stones' square costs, a charge for the rearmost stone, and one for each
misfit: a stone whose parity class has no square left for it in the goal. The network learns what
this leaves out. A race goes by the cost alone.
"""

import numpy as np

from firmware_sim.games.halma.large_board.course import PARITY_CLASSES
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK
from firmware_sim.search.compiling import typed


@typed()
def appraise(field: Field, side: int) -> int:
    """The side's cost. This also prepares `cost_after` for that side."""
    course = field.course
    last = last_but_one = 0
    for slot in range(course.stones_each):
        lag = course.lag[side, field.stones[side, slot]]
        last_but_one = max(last_but_one, min(last, lag))
        last = max(last, lag)
    misfits = 0
    for parity in range(PARITY_CLASSES):
        misfits += max(0, field.parities[side, parity] - course.goal_parities[side, parity])
    field.last_lag, field.last_lag_but_one = last, last_but_one
    field.cost_without_lag = field.travel[side] - course.goal_cost + misfits * course.misfit_cost
    return int(field.cost_without_lag + last)


@typed(forceinline=True)
def cost_after(field: Field, side: int, move: int) -> int:
    """What the side last appraised would cost after a move, found without making it."""
    course = field.course
    origin, target = move >> CELL_BITS & CELL_MASK, move & CELL_MASK
    was_last = course.lag[side, origin] == field.last_lag
    lag = max(course.lag[side, target], field.last_lag_but_one if was_last else field.last_lag)

    left, joined = course.parity[origin], course.parity[target]
    was_misfit = field.parities[side, left] > course.goal_parities[side, left]
    is_misfit = field.parities[side, joined] >= course.goal_parities[side, joined]
    misfits = (left != joined) * (np.int64(is_misfit) - np.int64(was_misfit))

    travel = course.cost[side, target] - course.cost[side, origin]
    cost: int = field.cost_without_lag + travel + lag + misfits * course.misfit_cost
    return cost

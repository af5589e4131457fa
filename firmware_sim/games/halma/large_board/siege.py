"""Keeps a way out open for a foreign stone in the goal.

Stones may not leave their goal. Filling it around a stranger would so end the game for both.
"""

from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.moves import find_targets
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.records import signature

# More than any one move gains. With no gap left to shift about, the wall is there for good.
_WALL_COST = 6 * MOVE_SCORE
_SEALED_WALL_COST = 30 * MOVE_SCORE


@compiled(signature(bool, Field, int, int))
def _can_head_out(field: Field, host: int, cell: int) -> bool:
    course = field.course
    for index in range(find_targets(field, cell)):
        target = field.targets[index]
        if course.host[target] != host or course.along[host, target] > course.along[host, cell]:
            return True
    return False


@compiled(signature(int, Field, int))
def wall_cost(field: Field, host: int) -> int:
    """The charge for the foreign stones in the host's goal that have no move towards its mouth."""
    course = field.course
    walled_in = 0
    for side in range(course.sides):
        if side != host:
            for slot in range(course.stones_each):
                cell = field.stones[side, slot]
                if course.host[cell] == host and not _can_head_out(field, host, cell):
                    walled_in += 1
    sealed = field.filled[host] == course.stones_each
    return walled_in * (_SEALED_WALL_COST if sealed else _WALL_COST)

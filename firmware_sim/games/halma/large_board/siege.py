"""Keeps a way out open for a foreign stone in the goal.

Stones may not leave their goal. Filling it around a stranger would so end the game for both.
"""

import numpy as np

from firmware_sim.games.halma.large_board.field import FAR_BITS, Field, make, unmake
from firmware_sim.games.halma.large_board.grid import MAX_STONES, OFFSETS
from firmware_sim.games.halma.large_board.moves import find_targets
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.interface import MOVE_SCORE

# More than any one move gains. With no gap left to shift about, the wall is there for good.
_WALL_COST = 6 * MOVE_SCORE
_SEALED_WALL_COST = 30 * MOVE_SCORE

_NO_BLOCKER = -1  # Every bit is set, so it absorbs any other set of blockers.
_NEVER = MAX_STONES + 1


@inner()
def _leads_out(field: Field, host: int, cell: int, target: int) -> bool:
    along = field.course.along
    return bool(field.course.host[target] != host or along[host, target] > along[host, cell])


@inner()
def _can_head_out(field: Field, host: int, cell: int) -> bool:
    for index in range(find_targets(field, cell)):
        if _leads_out(field, host, cell, field.targets[index]):
            return True
    return False


@inner()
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


@inner()
def _blockers(field: Field, host: int, cell: int) -> int:
    """A bit for the slot of each of the host's stones that is in this stone's way.

    A stranger's ways are the hops that lead out, and those of the host's own are the legal ones.
    If one of them is free, the answer is _NO_BLOCKER.
    """
    course, around = field.course, np.int64(field.around[cell])
    hops = course.step_ways[cell] | (course.jump_ways[cell] & around) << FAR_BITS
    slots = 0
    for hop in range(2 * FAR_BITS):
        if hops >> hop & 1:
            target = cell + (1 + hop // FAR_BITS) * OFFSETS[hop % FAR_BITS]
            if field.owner[cell] == host:
                is_a_way = course.host[cell] != host or course.host[target] == host
            else:
                is_a_way = _leads_out(field, host, cell, target)
            if is_a_way and not around >> hop & 1:
                return _NO_BLOCKER
            if is_a_way and field.owner[target] == host:
                slots |= 1 << field.slot[target]
    return slots


@typed()
def moves_to_open(field: Field, host: int, move: int) -> int:
    """How many more moves the host needs, after this one, to let some stranger head out.

    Each of them shifts a gap one hop nearer, so there is always a move that lowers the count.
    """
    course = field.course
    make(field, move)
    in_the_way = 0
    for side in range(course.sides):
        for slot in range(course.stones_each):
            if side != host and course.host[field.stones[side, slot]] == host:
                in_the_way |= _blockers(field, host, field.stones[side, slot])
    needed = 0
    while in_the_way != _NO_BLOCKER and needed < _NEVER:
        needed += 1
        known = in_the_way
        for slot in range(course.stones_each):
            if known >> slot & 1:
                in_the_way |= _blockers(field, host, field.stones[host, slot])
    unmake(field, move)
    return needed

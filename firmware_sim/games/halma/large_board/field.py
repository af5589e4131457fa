"""The position that the engine works on, with running totals that make a move cheap to judge."""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.course import PARITY_CLASSES, Course
from firmware_sim.games.halma.large_board.grid import (
    CELL_BITS,
    CELL_MASK,
    CELLS,
    MAX_SIDES,
    MAX_STONES,
    MAX_TARGETS,
    NOBODY,
    OFFSETS,
)
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.records import Array

FAR_BITS = 8


class Field:
    course: Course
    key: int
    owner: Annotated[Array, np.int8, CELLS]
    """The side whose stone is on a cell. It is not cleared when the stone leaves."""
    slot: Annotated[Array, np.uint8, CELLS]
    """That stone's place in `stones`."""
    stones: Annotated[Array, np.uint16, MAX_SIDES, MAX_STONES]
    around: Annotated[Array, np.uint16, CELLS]
    """A bit for each direction with a stone one cell away, and from FAR_BITS up two cells away."""

    arrived: Annotated[Array, np.int64, MAX_SIDES]
    """The side's own stones in its goal."""
    filled: Annotated[Array, np.int64, MAX_SIDES]
    """Anybody's stones in its goal."""
    travel: Annotated[Array, np.int64, MAX_SIDES]
    """The sum of the side's square costs."""
    parities: Annotated[Array, np.int64, MAX_SIDES, PARITY_CLASSES]

    # Left by `appraise`, for the side that it saw last.
    cost_without_lag: int
    last_lag: int
    last_lag_but_one: int

    # Scratch space of the move generator.
    targets: Annotated[Array, np.uint16, MAX_TARGETS]
    visit: int
    visited: Annotated[Array, np.int64, CELLS]


@inner()
def tally(field: Field, side: int, cell: int, change: int) -> None:
    """Account for a stone that is set down (`change` is 1) or lifted (-1)."""
    course, around = field.course, field.around
    for way in range(len(OFFSETS)):
        around[cell - OFFSETS[way]] ^= 1 << way
        around[cell - 2 * OFFSETS[way]] ^= 1 << (FAR_BITS + way)
    field.key ^= course.stone_keys[side, cell]
    field.travel[side] += change * course.cost[side, cell]
    field.parities[side, course.parity[cell]] += change
    host = course.host[cell]
    if host != NOBODY:
        field.filled[host] += change
        if host == side:
            field.arrived[host] += change


@inner()
def set_down(field: Field, side: int, slot: int, cell: int) -> None:
    field.owner[cell] = side
    field.slot[cell] = slot
    field.stones[side, slot] = cell
    tally(field, side, cell, 1)


@inner()
def _carry(field: Field, origin: int, target: int) -> None:
    side = field.owner[origin]
    tally(field, side, origin, -1)
    set_down(field, side, field.slot[origin], target)


@inner(forceinline=True)
def make(field: Field, move: int) -> None:
    _carry(field, move >> CELL_BITS, move & CELL_MASK)


@inner(forceinline=True)
def unmake(field: Field, move: int) -> None:
    _carry(field, move & CELL_MASK, move >> CELL_BITS)


@typed(forceinline=True)
def winner_after(field: Field, move: int) -> int:
    """The side that this move would let win, which under unblocking need not be the mover."""
    course = field.course
    origin, target = move >> CELL_BITS, move & CELL_MASK
    host: int = course.host[target]
    if host == NOBODY or host == course.host[origin]:
        return NOBODY
    if field.filled[host] + 1 < course.stones_each:
        return NOBODY
    own = field.arrived[host] + (field.owner[origin] == host)
    return host if own >= (1 if course.unblocking else course.stones_each) else NOBODY


@typed()
def recount(field: Field) -> None:
    """Work everything else out from `stones`."""
    field.key = 0
    for cell in range(CELLS):
        field.around[cell] = 0
    for side in range(field.course.sides):
        field.arrived[side] = field.filled[side] = field.travel[side] = 0
        for parity in range(PARITY_CLASSES):
            field.parities[side, parity] = 0
    for side in range(field.course.sides):
        for slot in range(field.course.stones_each):
            set_down(field, side, slot, field.stones[side, slot])

"""The position in compiled code, with incrementally updated totals, and each side's cost.

A side's cost estimates, in hundredths, the moves that it still needs. It is the sum of its stones'
square costs, a cost for the straggler (the rearmost stone), and one for each misfit: a stone whose
parity class has no square left for it in the goal. The network learns what this leaves out.
"""

from typing import Annotated

import numpy as np

from firmware_sim.core.board import Side
from firmware_sim.core.checking import move_between
from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.large_board.grid import (
    CELL_BITS,
    CELL_MASK,
    CELLS,
    MAX_SIDES,
    MAX_STONES,
    MAX_TARGETS,
    NOBODY,
    OFFSETS,
    cell_at,
)
from firmware_sim.games.halma.large_board.variant import PARITY_CLASSES, Variant
from firmware_sim.games.halma.rules import Halma
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.structs import Array

FAR_BITS = 8


class Board:
    variant: Variant
    key: int
    """The Zobrist key of the stones."""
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
    square_cost_sum: Annotated[Array, np.int64, MAX_SIDES]
    """The sum of the side's square costs."""
    parities: Annotated[Array, np.int64, MAX_SIDES, PARITY_CLASSES]

    # Left by `side_cost`, for the side that it saw last.
    cost_without_straggler: int
    last_straggler: int
    second_straggler: int

    # Scratch space of the move generator.
    targets: Annotated[Array, np.uint16, MAX_TARGETS]
    visit: int
    visited: Annotated[Array, np.int64, CELLS]


@inner()
def tally(board: Board, side: int, cell: int, change: int) -> None:
    """Update the totals for a stone that is set down (`change` is 1) or lifted (-1)."""
    variant, around = board.variant, board.around
    for way in range(len(OFFSETS)):
        around[cell - OFFSETS[way]] ^= 1 << way
        around[cell - 2 * OFFSETS[way]] ^= 1 << (FAR_BITS + way)
    board.key ^= variant.stone_keys[side, cell]
    board.square_cost_sum[side] += change * variant.cost[side, cell]
    board.parities[side, variant.parity[cell]] += change
    host = variant.host[cell]
    if host != NOBODY:
        board.filled[host] += change
        if host == side:
            board.arrived[host] += change


@inner()
def set_down(board: Board, side: int, slot: int, cell: int) -> None:
    board.owner[cell] = side
    board.slot[cell] = slot
    board.stones[side, slot] = cell
    tally(board, side, cell, 1)


@inner()
def _carry(board: Board, origin: int, target: int) -> None:
    side = board.owner[origin]
    tally(board, side, origin, -1)
    set_down(board, side, board.slot[origin], target)


@inner(forceinline=True)
def make(board: Board, move: int) -> None:
    _carry(board, move >> CELL_BITS, move & CELL_MASK)


@inner(forceinline=True)
def unmake(board: Board, move: int) -> None:
    _carry(board, move & CELL_MASK, move >> CELL_BITS)


@typed(forceinline=True)
def winner_after(board: Board, move: int) -> int:
    """The side that this move would let win, which under unblocking need not be the mover."""
    variant = board.variant
    origin, target = move >> CELL_BITS, move & CELL_MASK
    host: int = variant.host[target]
    if host == NOBODY or host == variant.host[origin]:
        return NOBODY
    if board.filled[host] + 1 < variant.stones_each:
        return NOBODY
    own = board.arrived[host] + (board.owner[origin] == host)
    return host if own >= (1 if variant.unblocking else variant.stones_each) else NOBODY


@typed()
def recount(board: Board) -> None:
    """Work everything else out from `stones`."""
    board.key = 0
    for cell in range(CELLS):
        board.around[cell] = 0
    for side in range(board.variant.sides):
        board.arrived[side] = board.filled[side] = board.square_cost_sum[side] = 0
        for parity in range(PARITY_CLASSES):
            board.parities[side, parity] = 0
    for side in range(board.variant.sides):
        for slot in range(board.variant.stones_each):
            set_down(board, side, slot, board.stones[side, slot])


@typed()
def side_cost(board: Board, side: int) -> int:
    """The side's cost. This also prepares `cost_after` for that side."""
    variant = board.variant
    last = last_but_one = 0
    for slot in range(variant.stones_each):
        straggler_cost = variant.straggler_cost[side, board.stones[side, slot]]
        last_but_one = max(last_but_one, min(last, straggler_cost))
        last = max(last, straggler_cost)
    misfits = 0
    for parity in range(PARITY_CLASSES):
        misfits += max(0, board.parities[side, parity] - variant.goal_parities[side, parity])
    board.last_straggler, board.second_straggler = last, last_but_one
    board.cost_without_straggler = (
        board.square_cost_sum[side] - variant.goal_cost + misfits * variant.misfit_cost
    )
    return int(board.cost_without_straggler + last)


@typed(forceinline=True)
def cost_after(board: Board, side: int, move: int) -> int:
    """A side's cost after a move, without making it. `side_cost` must have been called for it."""
    variant = board.variant
    origin, target = move >> CELL_BITS & CELL_MASK, move & CELL_MASK
    was_last = variant.straggler_cost[side, origin] == board.last_straggler
    straggler_cost = max(
        variant.straggler_cost[side, target],
        board.second_straggler if was_last else board.last_straggler,
    )

    left, joined = variant.parity[origin], variant.parity[target]
    was_misfit = board.parities[side, left] > variant.goal_parities[side, left]
    is_misfit = board.parities[side, joined] >= variant.goal_parities[side, joined]
    misfits = (left != joined) * (np.int64(is_misfit) - np.int64(was_misfit))

    square_change = variant.cost[side, target] - variant.cost[side, origin]
    cost: int = (
        board.cost_without_straggler
        + square_change
        + straggler_cost
        + misfits * variant.misfit_cost
    )
    return cost


class Encoder:
    """Converts between the rules' positions and moves, and the engine's numbers."""

    def __init__(self, rules: Halma) -> None:
        self._rules = rules
        self._cells = {square: cell_at(point) for square, point in rules.board.points.items()}
        self._squares = {cell: square for square, cell in self._cells.items()}

    def cells_of(self, position: Position, side: Side) -> frozenset[int]:
        return frozenset(self._cells[square] for square in position.squares_of(side))

    def set_up(self, board: Board, position: Position) -> None:
        for number, side in enumerate(self._rules.sides):
            # Sorted, so that it makes no difference how the position was reached.
            board.stones[number, : board.variant.stones_each] = sorted(
                self.cells_of(position, side)
            )
        recount(board)

    def decode_move(self, position: Position, move: int) -> Move:
        origin, target = self._squares[move >> CELL_BITS], self._squares[move & CELL_MASK]
        return move_between(self._rules, position, origin, target)

    def encode_move(self, move: Move) -> int:
        return self._cells[move.origin] << CELL_BITS | self._cells[move.target]

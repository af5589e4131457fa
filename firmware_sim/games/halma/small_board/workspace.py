"""All the memory of a search, as one record."""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.small_board.moves import LANES, MAX_MOVES
from firmware_sim.games.halma.small_board.weights import UNITS
from firmware_sim.search.budget import Budget
from firmware_sim.search.lines import Lines
from firmware_sim.search.records import Array, allocate
from firmware_sim.search.table import Table, set_up

MAX_PLY = 64
MOVE_BITS = 12

BLOCK_UNITS = 32
"""The layer is worked through in blocks of this many units, which fit in the registers."""

BLOCKS = UNITS // BLOCK_UNITS

_TABLE_MEGABYTES = 16


class Workspace:
    # What is read as vectors comes first, so that none straddles two cache lines.
    input_weights: Annotated[Array, np.int16, 2, 64, BLOCKS, BLOCK_UNITS]
    unit_biases: Annotated[Array, np.int16, BLOCKS, BLOCK_UNITS]
    output_weights: Annotated[Array, np.int16, BLOCKS, BLOCK_UNITS]
    sums: Annotated[Array, np.int16, MAX_PLY + 1, 2, BLOCKS, BLOCK_UNITS]
    """Of the units at each ply, as the side to move and its rival see them."""
    lifted_sums: Annotated[Array, np.int16, BLOCKS, BLOCK_UNITS]
    promise: Annotated[Array, np.int16, 2, 64, 64]
    """By side, origin and target: what a move lately scored, less the estimate before it."""
    targets: Annotated[Array, np.int64, LANES]
    output_bias: int
    has_network: bool

    budget: Budget
    table: Table
    lines: Lines
    candidates: Annotated[Array, np.int64, MAX_PLY, MAX_MOVES]

    # The root. A move's bias is added to its score there.
    own: int
    rival: int
    first_moves: int
    is_patient: bool
    root_targets: Annotated[Array, np.int64, LANES]
    bias: Annotated[Array, np.int16, 1 << MOVE_BITS]
    score: int


def new_workspace() -> Workspace:
    work = allocate(Workspace)
    set_up(work.table, _TABLE_MEGABYTES, MOVE_BITS)
    return work

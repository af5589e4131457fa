"""All the memory of a search, as one struct."""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.small_board.geometry import STAGES
from firmware_sim.games.halma.small_board.moves import LANES, MAX_MOVES
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.search.budget import Budget
from firmware_sim.search.pv import PvTable
from firmware_sim.search.transposition import TranspositionTable, set_up

MAX_PLY = 64
MOVE_BITS = 12

HIDDEN_SIZE = 256
_TABLE_MEGABYTES = 16


class Workspace:
    # What is read as vectors comes first, so that none straddles two cache lines.
    input_weights: Annotated[Array, np.int16, STAGES, 2, 64, HIDDEN_SIZE]
    unit_biases: Annotated[Array, np.int16, HIDDEN_SIZE]
    output_weights: Annotated[Array, np.int16, HIDDEN_SIZE]
    accumulators: Annotated[Array, np.int16, MAX_PLY + 1, 2, HIDDEN_SIZE]
    """By ply, and perspective: the side to move's, then its rival's."""
    expected_gain: Annotated[Array, np.int16, 2, 64, 64]
    """By side, origin and target: what a move lately added to the static eval."""
    targets: Annotated[Array, np.int64, LANES]
    progress: Annotated[Array, np.int64, MAX_PLY + 1]
    """By ply: the sum of all stones' `PROGRESS`, which chooses the input weights."""
    output_bias: int
    has_network: bool

    budget: Budget
    tt: TranspositionTable
    pv: PvTable
    candidates: Annotated[Array, np.int64, MAX_PLY, MAX_MOVES]
    line: Annotated[Array, np.int64, MAX_PLY]
    """By ply: the move that is being searched."""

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
    set_up(work.tt, _TABLE_MEGABYTES, MOVE_BITS)
    return work

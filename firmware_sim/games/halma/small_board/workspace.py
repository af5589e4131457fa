"""All the memory of a search, as one record.

Compiled functions pass a record as one pointer, where each array would take seven words, and the
shapes of its fields are constants to the compiler.
"""

from typing import Any, TypeAlias

import numba
import numpy as np

from firmware_sim.games.halma.small_board.moves import LANES, MAX_MOVES
from firmware_sim.games.halma.small_board.weights import UNITS

MAX_PLY = 64
TABLE_ENTRIES = 1 << 21

BLOCK_UNITS = 32
"""The layer is worked through in blocks of this many units, which fit in the registers."""

_LAYER = (UNITS // BLOCK_UNITS, BLOCK_UNITS)
_CACHE_LINE = 64
_LAYOUT = np.dtype(
    [
        ("table", np.int64, TABLE_ENTRIES),
        # The network, and its units' sums at each ply as the side to move and its rival see them.
        ("input_weights", np.int16, (2, 64, *_LAYER)),
        ("unit_biases", np.int16, _LAYER),
        ("output_weights", np.int16, _LAYER),
        ("sums", np.int16, (MAX_PLY + 1, 2, *_LAYER)),
        ("lifted_sums", np.int16, _LAYER),
        ("output_bias", np.int64),
        ("has_network", np.bool_),
        ("targets", np.int64, LANES),
        # For each ply: the candidate moves, and the best line found from there.
        ("candidates", np.int64, (MAX_PLY, MAX_MOVES)),
        ("lines", np.int16, (MAX_PLY + 1, MAX_PLY + 1)),
        ("line_lengths", np.int64, MAX_PLY + 1),
        # By side and move: what it lately scored, less the estimate of the position before it.
        ("promise", np.int16, (2, 64 * 64)),
        ("table_mask", np.int64),
        # The root. A move's bias is added to its score there.
        ("own", np.int64),
        ("rival", np.int64),
        ("first_moves", np.int64),
        ("root_targets", np.int64, LANES),
        ("bias", np.int16, 64 * 64),
        ("score", np.int64),
        # When to stop. An address of 0 stands for no flag, or no clock.
        ("nodes", np.int64),
        ("next_poll", np.int64),
        ("node_limit", np.int64),
        ("stop_address", np.int64),
        ("clock_address", np.int64),
        ("deadline", np.float64),
        ("halted", np.bool_),
    ],
    align=True,
)

Workspace: TypeAlias = Any
WORKSPACE: Any = vars(numba)["from_dtype"](_LAYOUT)
"""The type of a workspace in a compiled function's signature."""


def new_workspace() -> Workspace:
    """Zeroed, and aligned so that no vector straddles two cache lines."""
    memory = np.zeros(_LAYOUT.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    work = memory[start : start + _LAYOUT.itemsize].view(_LAYOUT, np.recarray)[0]
    work.table_mask = TABLE_ENTRIES - 1
    return work

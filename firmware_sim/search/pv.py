"""The principal variation, collected in a triangular table as the search returns.

See https://www.chessprogramming.org/Triangular_PV-Table.
"""

from typing import Annotated

import numpy as np

from firmware_sim.jit.compiling import typed
from firmware_sim.jit.structs import Array

MAX_PLY = 128


class PvTable:
    lengths: Annotated[Array, np.int64, MAX_PLY + 1]
    """A node sets its own to 0 on entry."""
    moves: Annotated[Array, np.int64, MAX_PLY + 1, MAX_PLY + 1]
    """By ply: the best line found from that ply on."""


@typed()
def update_pv(pv: PvTable, ply: int, move: int) -> None:
    """This ply's line becomes the move, followed by the next ply's line."""
    length = pv.lengths[ply + 1]
    pv.moves[ply, 0] = move
    for index in range(length):
        pv.moves[ply, index + 1] = pv.moves[ply + 1, index]
    pv.lengths[ply] = length + 1


def principal_variation(pv: PvTable) -> list[int]:
    """The best line from the root."""
    line: list[int] = pv.moves[0, : pv.lengths[0]].tolist()
    return line

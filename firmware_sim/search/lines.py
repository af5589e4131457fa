"""The best line that has been found from each ply on."""

from typing import Annotated

import numpy as np

from firmware_sim.search.compiling import typed
from firmware_sim.search.records import Array

MAX_PLY = 128


class Lines:
    lengths: Annotated[Array, np.int64, MAX_PLY + 1]
    """A node sets its own to 0 on entry."""
    moves: Annotated[Array, np.int64, MAX_PLY + 1, MAX_PLY + 1]


@typed()
def extend_line(lines: Lines, ply: int, move: int) -> None:
    """This ply's line becomes the move, followed by the next ply's line."""
    length = lines.lengths[ply + 1]
    lines.moves[ply, 0] = move
    for index in range(length):
        lines.moves[ply, index + 1] = lines.moves[ply + 1, index]
    lines.lengths[ply] = length + 1


def best_line(lines: Lines) -> list[int]:
    line: list[int] = lines.moves[0, : lines.lengths[0]].tolist()
    return line

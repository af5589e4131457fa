"""The best line that has been found from each ply on."""

from numba import int64, void

from firmware_sim.games.halma.small_board.workspace import WORKSPACE, Workspace
from firmware_sim.search.compiling import compiled


@compiled(void(WORKSPACE, int64, int64), _nrt=False)
def extend_line(work: Workspace, ply: int, move: int) -> None:
    """This ply's line becomes the move, followed by the next ply's line."""
    length = work.line_lengths[ply + 1]
    work.lines[ply, 0] = move
    for index in range(length):
        work.lines[ply, index + 1] = work.lines[ply + 1, index]
    work.line_lengths[ply] = length + 1

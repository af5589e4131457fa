"""Counts move sequences, to check the move generator and to time it."""

from firmware_sim.games.chess.engine.board import make
from firmware_sim.games.chess.engine.codes import EVERYWHERE
from firmware_sim.games.chess.engine.moves import ALL, COUNT_ONLY, add_moves, survey
from firmware_sim.games.chess.engine.workspace import Workspace
from firmware_sim.search.compiling import typed
from firmware_sim.search.intrinsics import recurse


@typed()
def count_leaves(work: Workspace, ply: int, depth: int) -> int:
    """The root's moves stay listed in its node."""
    node = work.nodes[ply]
    node.listed.count = 0
    survey(node.board)
    add_moves(node.board, node.listed, EVERYWHERE, ALL | COUNT_ONLY * (depth == 1 and ply > 0))
    if depth == 1:
        return int(node.listed.count)
    leaves = 0
    for place in range(node.listed.count):
        make(node.board, node.listed.moves[place], work.nodes[ply + 1].board)
        leaves += recurse(work, ply + 1, depth - 1)
    return leaves

"""Which moves are not worth a search, and which only a shallower one."""

import numpy as np

from firmware_sim.games.chess.engine.board import checks_directly
from firmware_sim.games.chess.engine.exchange import gains_at_least
from firmware_sim.games.chess.engine.ordering import LOSING_CAPTURES
from firmware_sim.games.chess.engine.workspace import Node
from firmware_sim.search.compiling import inner

PLY = 1024
"""Reductions are counted in this many parts of a ply."""

_LOGARITHMS = np.rint(32 * np.log(np.maximum(1, np.arange(64)))).astype(np.int64)


@inner(forceinline=True)
def usual_reduction(depth: int, rank: int, is_quiet: bool, merit: int) -> int:
    lateness: int = _LOGARITHMS[min(depth, 63) & 63] * _LOGARITHMS[min(rank + 1, 63) & 63]
    if is_quiet:
        return 800 + (lateness * 7 >> 4) - (merit >> 2)
    return (lateness * 5 >> 4) - (merit >> 2)


@inner()
def is_futile(
    node: Node,
    move: int,
    depth: int,
    rank: int,
    is_quiet: bool,
    merit: int,
    need: int,
    rising: bool,
) -> bool:
    """`need` is what the move must gain. May also give up the node's remaining quiet moves."""
    board = node.board
    if checks_directly(board, move):
        return depth <= 2 and not gains_at_least(board, move, -250 * depth)
    if not is_quiet:
        return node.stage == LOSING_CAPTURES and not gains_at_least(board, move, -90 * depth)
    left = max(0, depth - (usual_reduction(depth, rank, True, merit) >> 10))
    if rank >= 3 + depth * depth >> (0 if rising else 1):
        node.wants_quiet = False
        return True
    if not board.checkers and left <= 8 and need >= 70 + 55 * left:
        node.wants_quiet = False
        return True
    if depth <= 4 and merit < -1800 * depth:
        return True
    is_attacked = board.threats >> (move >> 6 & 63) & 1
    return is_attacked != 0 and not gains_at_least(board, move, -25 * left * left)

"""Which moves are not worth a search, and which only a shallower one.

See https://www.chessprogramming.org/Futility_Pruning and
https://www.chessprogramming.org/Late_Move_Reductions.
"""

import numpy as np

from firmware_sim.games.chess.engine.board import checks_directly
from firmware_sim.games.chess.engine.move_picker import BAD_CAPTURES
from firmware_sim.games.chess.engine.see import see_at_least
from firmware_sim.games.chess.engine.workspace import Node
from firmware_sim.jit.compiling import inner

PLY = 1024
"""Reductions are counted in this many parts of a ply."""

_LOGARITHMS = np.rint(32 * np.log(np.maximum(1, np.arange(64)))).astype(np.int64)


@inner(forceinline=True)
def late_move_reduction(depth: int, rank: int, is_quiet: bool, history_score: int) -> int:
    """The base reduction, in parts of a `PLY`: more for a late move, a great depth or a bad
    history.
    """
    log_product: int = _LOGARITHMS[min(depth, 63) & 63] * _LOGARITHMS[min(rank + 1, 63) & 63]
    if is_quiet:
        return 800 + (log_product * 7 >> 4) - (history_score >> 2)
    return (log_product * 5 >> 4) - (history_score >> 2)


@inner()
def should_prune(
    node: Node,
    move: int,
    depth: int,
    rank: int,
    is_quiet: bool,
    history_score: int,
    deficit: int,
    improving: bool,
) -> bool:
    """Whether to skip a move. `deficit` is how far the static eval lies below alpha.

    It may also give up the node's remaining quiet moves.
    """
    board = node.board
    # SEE pruning of checks and captures.
    if checks_directly(board, move):
        return depth <= 2 and not see_at_least(board, move, -250 * depth)
    if not is_quiet:
        return node.stage == BAD_CAPTURES and not see_at_least(board, move, -90 * depth)
    reduced_depth = max(0, depth - (late_move_reduction(depth, rank, True, history_score) >> 10))
    # Late move pruning.
    if rank >= 3 + depth * depth >> (0 if improving else 1):
        node.wants_quiet = False
        return True
    # Futility pruning.
    if not board.checkers and reduced_depth <= 8 and deficit >= 70 + 55 * reduced_depth:
        node.wants_quiet = False
        return True
    # History pruning.
    if depth <= 4 and history_score < -1800 * depth:
        return True
    # SEE pruning of quiet moves.
    is_attacked = board.threats >> (move >> 6 & 63) & 1
    return is_attacked != 0 and not see_at_least(board, move, -25 * reduced_depth * reduced_depth)

"""Keeps a way out open for a foreign stone in the goal. The goal's owner is called its host.

Stones may not leave their goal. Filling it around a foreign stone would so end the game for both.
"""

from firmware_sim.games.halma.large_board.board import Board
from firmware_sim.games.halma.large_board.moves import find_targets
from firmware_sim.jit.compiling import inner
from firmware_sim.search.interface import MOVE_SCORE

# More than any one move gains. With no gap left to shift about, the wall is there for good.
_WALL_COST = 6 * MOVE_SCORE
_SEALED_WALL_COST = 30 * MOVE_SCORE


@inner()
def _leads_out(board: Board, host: int, cell: int, target: int) -> bool:
    along = board.variant.along
    return bool(board.variant.host[target] != host or along[host, target] > along[host, cell])


@inner()
def _can_head_out(board: Board, host: int, cell: int) -> bool:
    for index in range(find_targets(board, cell)):
        if _leads_out(board, host, cell, board.targets[index]):
            return True
    return False


@inner()
def wall_cost(board: Board, host: int) -> int:
    """The penalty for the foreign stones in the host's goal that have no move towards its mouth."""
    variant = board.variant
    walled_in = 0
    for side in range(variant.sides):
        if side != host:
            for slot in range(variant.stones_each):
                cell = board.stones[side, slot]
                if variant.host[cell] == host and not _can_head_out(board, host, cell):
                    walled_in += 1
    sealed = board.filled[host] == variant.stones_each
    return walled_in * (_SEALED_WALL_COST if sealed else _WALL_COST)

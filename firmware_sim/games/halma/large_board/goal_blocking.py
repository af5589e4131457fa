"""Keeps a way out open for a foreign stone in the goal. The goal's owner is called its host.

Stones may not leave their goal. Filling it around a foreign stone would so end the game for both.
"""

import numpy as np

from firmware_sim.games.halma.large_board.board import FAR_BITS, Board, make, unmake
from firmware_sim.games.halma.large_board.grid import MAX_STONES, OFFSETS
from firmware_sim.games.halma.large_board.moves import find_targets
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.search.interface import MOVE_SCORE

# More than any one move gains. With no gap left to shift about, the wall is there for good.
_WALL_COST = 6 * MOVE_SCORE
_SEALED_WALL_COST = 30 * MOVE_SCORE

_NO_BLOCKER = -1  # Every bit is set, so it absorbs any other set of blockers.
_NEVER = MAX_STONES + 1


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


@inner()
def _blockers(board: Board, host: int, cell: int) -> int:
    """A bit for the slot of each of the host's stones that is in this stone's way.

    A stranger's ways are the hops that lead out, and those of the host's own are the legal ones.
    If one of them is free, the answer is _NO_BLOCKER.
    """
    variant, around = board.variant, np.int64(board.around[cell])
    hops = variant.step_ways[cell] | (variant.jump_ways[cell] & around) << FAR_BITS
    slots = 0
    for hop in range(2 * FAR_BITS):
        if hops >> hop & 1:
            target = cell + (1 + hop // FAR_BITS) * OFFSETS[hop % FAR_BITS]
            if board.owner[cell] == host:
                is_a_way = variant.host[cell] != host or variant.host[target] == host
            else:
                is_a_way = _leads_out(board, host, cell, target)
            if is_a_way and not around >> hop & 1:
                return _NO_BLOCKER
            if is_a_way and board.owner[target] == host:
                slots |= 1 << board.slot[target]
    return slots


@typed()
def moves_to_open(board: Board, host: int, move: int) -> int:
    """How many more moves the host needs, after this one, to let some stranger head out.

    Each of them shifts a gap one hop nearer, so there is always a move that lowers the count.
    """
    variant = board.variant
    make(board, move)
    in_the_way = 0
    for side in range(variant.sides):
        for slot in range(variant.stones_each):
            if side != host and variant.host[board.stones[side, slot]] == host:
                in_the_way |= _blockers(board, host, board.stones[side, slot])
    needed = 0
    while in_the_way != _NO_BLOCKER and needed < _NEVER:
        needed += 1
        known = in_the_way
        for slot in range(variant.stones_each):
            if known >> slot & 1:
                in_the_way |= _blockers(board, host, board.stones[host, slot])
    unmake(board, move)
    return needed

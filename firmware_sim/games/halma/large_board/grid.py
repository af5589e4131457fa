"""Squares and moves as numbers.

Every board lies on one grid of cells, with a margin so wide that a jump never leaves the array.
"""

from firmware_sim.core.board import Point

MAX_SIDES = 6
MAX_STONES = 19
NOBODY = -1

_MARGIN = 2
_LARGEST_BOARD = 17
_STRIDE = _LARGEST_BOARD + _MARGIN
CELLS = (_LARGEST_BOARD + 2 * _MARGIN) * _STRIDE + _MARGIN

DIRECTIONS = tuple((right, up) for up in (-1, 0, 1) for right in (-1, 0, 1) if right or up)
OFFSETS = tuple(up * _STRIDE + right for right, up in DIRECTIONS)

# A move is `origin << CELL_BITS | target`.
CELL_BITS = 9
CELL_MASK = (1 << CELL_BITS) - 1
MOVE_BITS = 2 * CELL_BITS
MOVE_MASK = (1 << MOVE_BITS) - 1
NO_MOVE = 0

# A chain keeps to a quarter of the 256 squares, and there are eight steps.
MAX_TARGETS = 64 + 8
MAX_MOVES = MAX_STONES * MAX_TARGETS


def cell_at(point: Point) -> int:
    file, rank = point
    return (rank + _MARGIN) * _STRIDE + file + _MARGIN

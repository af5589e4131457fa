"""Squares, moves and the network's features as numbers.

Every board lies on one grid of cells, with a margin so wide that a jump never leaves the array.

A feature is a stone from one side's perspective, with the board turned so that this side sits at
White's place: its owner's seat, counted clockwise from there, and its square.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from firmware_sim.core.board import Board, Point, Side
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.jit.structs import Array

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


_SHARED_NETWORKS = {"star4": "star6", "star5": "star6"}


def network_variant(rules: Halma) -> Halma:
    """The variant whose network plays this one, perhaps with some of its seats empty."""
    return VARIANTS[_SHARED_NETWORKS.get(rules.name, rules.name)]


@cache
def features_of(variant: Halma, sides: tuple[Side, ...]) -> Array:
    """The feature of each stone, by perspective, the stone's side, and its cell."""
    board, seats = variant.board, variant.sides
    cells = [cell_at(point) for point in board.points.values()]
    at_home = {side: [square in variant.homes[side] for square in board.points] for side in seats}
    whites_home, turn = set(np.flatnonzero(at_home[seats[0]])), _renumbering(board, _turned)
    features = np.zeros((MAX_SIDES, MAX_SIDES, CELLS), np.uint16)
    for view, viewer in enumerate(sides):
        squares = np.arange(len(cells))
        while set(squares[at_home[viewer]]) != whites_home:
            squares = turn[squares]
        for number, side in enumerate(sides):
            seat = (seats.index(side) - seats.index(viewer)) % len(seats)
            features[view, number, cells] = seat * len(cells) + squares
    return features


def mirrored_features(variant: Halma) -> Array:
    """What each feature becomes in a mirror that stands between White's home and its goal."""
    squares, seats = _renumbering(variant.board, _mirrored), len(variant.sides)
    return np.array([-seat % seats * len(squares) + squares for seat in range(seats)])


def _renumbering(board: Board, image: Callable[[Board, int, int], Point]) -> Array:
    numbers = {point: number for number, point in enumerate(board.points.values())}
    return np.array([numbers[image(board, *point)] for point in numbers])


def _turned(board: Board, file: int, rank: int) -> Point:
    """The point after turning the board by one corner."""
    last = board.size - 1
    return (file + rank - last // 2 if board.is_hexagonal else rank), last - file


def _mirrored(board: Board, file: int, rank: int) -> Point:
    last = board.size - 1
    return (
        (last + last // 2 - file - rank, rank) if board.is_hexagonal else (last - rank, last - file)
    )

"""What a network sees: the board turned so that the side in question sits at White's place.

An input is a stone: its owner's seat, counted clockwise from there, and its square.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from firmware_sim.core.board import Board, Point, Side
from firmware_sim.games.halma.large_board.grid import CELLS, MAX_SIDES, cell_at
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.search.records import Array

_SHARED_NETWORKS = {"star4": "star6", "star5": "star6"}


def full_table(rules: Halma) -> Halma:
    """The variant whose network plays this one, perhaps with some of its seats empty."""
    return VARIANTS[_SHARED_NETWORKS.get(rules.name, rules.name)]


@cache
def inputs_of(table: Halma, sides: tuple[Side, ...]) -> Array:
    """The input of each stone, by the side that looks, the stone's side, and its cell."""
    board, seats = table.board, table.sides
    cells = [cell_at(point) for point in board.points.values()]
    at_home = {side: [square in table.homes[side] for square in board.points] for side in seats}
    whites_home, turn = set(np.flatnonzero(at_home[seats[0]])), _renumbering(board, _turned)
    inputs = np.zeros((MAX_SIDES, MAX_SIDES, CELLS), np.uint16)
    for view, viewer in enumerate(sides):
        squares = np.arange(len(cells))
        while set(squares[at_home[viewer]]) != whites_home:
            squares = turn[squares]
        for number, side in enumerate(sides):
            seat = (seats.index(side) - seats.index(viewer)) % len(seats)
            inputs[view, number, cells] = seat * len(cells) + squares
    return inputs


def mirrored_inputs(table: Halma) -> Array:
    """What each input becomes in a mirror that stands between White's home and its goal."""
    squares, seats = _renumbering(table.board, _mirrored), len(table.sides)
    return np.array([-seat % seats * len(squares) + squares for seat in range(seats)])


def _renumbering(board: Board, image: Callable[[Board, int, int], Point]) -> Array:
    numbers = {point: number for number, point in enumerate(board.points.values())}
    return np.array([numbers[image(board, *point)] for point in numbers])


def _turned(board: Board, file: int, rank: int) -> Point:
    """By one corner of the board."""
    last = board.size - 1
    return (file + rank - last // 2 if board.is_hexagonal else rank), last - file


def _mirrored(board: Board, file: int, rank: int) -> Point:
    last = board.size - 1
    return (
        (last + last // 2 - file - rank, rank) if board.is_hexagonal else (last - rank, last - file)
    )

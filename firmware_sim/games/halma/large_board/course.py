"""A variant as arrays, so that one compiled engine plays them all."""

from functools import lru_cache
from typing import Annotated

import numpy as np

from firmware_sim.core.board import Board
from firmware_sim.games.halma.large_board import geometry
from firmware_sim.games.halma.large_board.charges import SQUARE_CHARGES, STAR_CHARGES
from firmware_sim.games.halma.large_board.grid import CELLS, DIRECTIONS, MAX_SIDES, NOBODY, cell_at
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search import chance
from firmware_sim.search.records import Array, allocate

PARITY_CLASSES = 4


class Course:
    """All that stays the same during a game. Sides are numbered in turn order."""

    sides: int
    stones_each: int
    unblocking: bool
    misfit_cost: int
    goal_cost: int
    """The sum of the square costs of any goal."""
    step_ways: Annotated[Array, np.uint8, CELLS]
    """A bit for each direction in which the board has a neighbouring square."""
    jump_ways: Annotated[Array, np.uint8, CELLS]
    host: Annotated[Array, np.int8, CELLS]
    """The side in whose goal a cell lies, or NOBODY."""
    parity: Annotated[Array, np.uint8, CELLS]
    goal_parities: Annotated[Array, np.int8, MAX_SIDES, PARITY_CLASSES]
    along: Annotated[Array, np.int16, MAX_SIDES, CELLS]
    """Half steps to the far corner of the side's goal."""
    cost: Annotated[Array, np.int16, MAX_SIDES, CELLS]
    lag: Annotated[Array, np.int16, MAX_SIDES, CELLS]
    stone_keys: Annotated[Array, np.int64, MAX_SIDES, CELLS]


@lru_cache(maxsize=16)
def course_for(rules: Halma) -> Course:
    board = rules.board
    charges = STAR_CHARGES if board.is_hexagonal else SQUARE_CHARGES
    course = allocate(Course)
    course.sides = len(rules.sides)
    course.stones_each = len(rules.homes[rules.sides[0]])
    course.unblocking = rules.unblocking
    course.misfit_cost = charges.misfit
    course.stone_keys[:] = chance.draw("stones", MAX_SIDES * CELLS).reshape(MAX_SIDES, CELLS)
    course.host[:] = NOBODY
    _lay_out(course, board)

    cells = {square: cell_at(point) for square, point in board.points.items()}
    for number, (side, goal) in enumerate(rules.goals.items()):
        for square in goal:
            course.host[cells[square]] = number
            course.goal_parities[number, course.parity[cells[square]]] += 1
        along = {square: seen.along for square, seen in geometry.bearings(board, goal).items()}
        for table, values in (
            (course.along, along),
            (course.cost, geometry.square_costs(rules, side, charges)),
            (course.lag, geometry.lags(board, goal, charges)),
        ):
            table[number, [cells[square] for square in values]] = list(values.values())
    course.goal_cost = int(course.cost[0, course.host == 0].sum())
    return course


def _lay_out(course: Course, board: Board) -> None:
    points = set(board.points.values())
    for table, reach in ((course.step_ways, 1), (course.jump_ways, 2)):
        for file, rank in points:
            table[cell_at((file, rank))] = sum(
                1 << way
                for way, (right, up) in enumerate(DIRECTIONS)
                if (right, up) in board.directions
                and (file + reach * right, rank + reach * up) in points
            )
    course.parity[[cell_at(point) for point in points]] = [
        file % 2 * 2 + rank % 2 for file, rank in points
    ]

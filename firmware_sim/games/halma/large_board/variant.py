"""A variant as arrays, so that one compiled engine plays them all."""

from functools import lru_cache
from typing import Annotated

import numpy as np

from firmware_sim.core.board import Board
from firmware_sim.games.halma.large_board.grid import CELLS, DIRECTIONS, MAX_SIDES, NOBODY, cell_at
from firmware_sim.games.halma.large_board.square_costs import (
    bearings,
    square_costs,
    straggler_costs,
    terms_for,
)
from firmware_sim.games.halma.rules import Halma
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.search.chance import random_words

PARITY_CLASSES = 4


class Variant:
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
    """A cell's parity class: its file and rank modulo 2, which no jump changes."""
    goal_parities: Annotated[Array, np.int8, MAX_SIDES, PARITY_CLASSES]
    along: Annotated[Array, np.int16, MAX_SIDES, CELLS]
    """Half steps to the far corner of the side's goal."""
    cost: Annotated[Array, np.int16, MAX_SIDES, CELLS]
    straggler_cost: Annotated[Array, np.int16, MAX_SIDES, CELLS]
    stone_keys: Annotated[Array, np.int64, MAX_SIDES, CELLS]
    """Zobrist keys (https://www.chessprogramming.org/Zobrist_Hashing)."""


@lru_cache(maxsize=16)
def variant_for(rules: Halma) -> Variant:
    board = rules.board
    terms = terms_for(board)
    variant = allocate(Variant)
    variant.sides = len(rules.sides)
    variant.stones_each = len(rules.homes[rules.sides[0]])
    variant.unblocking = rules.unblocking
    variant.misfit_cost = terms.misfit
    variant.stone_keys[:] = random_words("stones", MAX_SIDES * CELLS).reshape(MAX_SIDES, CELLS)
    variant.host[:] = NOBODY
    _lay_out(variant, board)

    cells = {square: cell_at(point) for square, point in board.points.items()}
    for number, (side, goal) in enumerate(rules.goals.items()):
        for square in goal:
            variant.host[cells[square]] = number
            variant.goal_parities[number, variant.parity[cells[square]]] += 1
        along = {square: seen.along for square, seen in bearings(board, goal).items()}
        for table, values in (
            (variant.along, along),
            (variant.cost, square_costs(rules, side, terms)),
            (variant.straggler_cost, straggler_costs(board, goal, terms)),
        ):
            table[number, [cells[square] for square in values]] = list(values.values())
    variant.goal_cost = int(variant.cost[0, variant.host == 0].sum())
    return variant


def _lay_out(variant: Variant, board: Board) -> None:
    points = set(board.points.values())
    for table, reach in ((variant.step_ways, 1), (variant.jump_ways, 2)):
        for file, rank in points:
            table[cell_at((file, rank))] = sum(
                1 << way
                for way, (right, up) in enumerate(DIRECTIONS)
                if (right, up) in board.directions
                and (file + reach * right, rank + reach * up) in points
            )
    variant.parity[[cell_at(point) for point in points]] = [
        file % 2 * 2 + rank % 2 for file, rank in points
    ]

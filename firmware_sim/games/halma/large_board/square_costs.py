"""The hand-made part of the evaluation: what a stone costs on each square, in hundredths of a move.

These are the game's https://www.chessprogramming.org/Piece-Square_Tables.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.games.halma.rules import Halma


@dataclass(frozen=True)
class CostTerms:
    """The weights of the cost's terms.

    Lengths are in half steps: along the line from home to goal, or across it.
    """

    outside: int
    """For each stone that is not in the goal."""
    along: int
    """For ten half steps of a stone's way to the goal's far corner."""
    along_squared: int
    """For a thousand of that length squared, so that rear stones go first."""
    across: int
    """For ten half steps off the middle line."""
    across_squared: int
    """For a hundred of that length squared."""
    shallow: int
    """For ten half steps between a stone in the goal and the far corner."""
    trespass: int
    """For each stone in a rival's goal, and again for each step that it needs to leave."""
    last_stone: int
    """For ten half steps of the rearmost stone's way."""
    misfit: int
    """For each stone that must still change its parity class, which no jump does."""


# Tuned by self-play of two sides. The networks were trained on top of these values.
SQUARE_BOARD_TERMS = CostTerms(
    outside=5,
    along=113,
    along_squared=310,
    across=32,
    across_squared=180,
    shallow=55,
    trespass=10,
    last_stone=340,
    misfit=10,
)
STAR_BOARD_TERMS = CostTerms(
    outside=5,
    along=108,
    along_squared=240,
    across=26,
    across_squared=190,
    shallow=70,
    trespass=12,
    last_stone=240,
    misfit=3,
)


class Bearing(NamedTuple):
    """Half steps from the goal's far corner towards home, and off that line."""

    along: int
    across: int


def bearings(board: Board, goal: Collection[Square]) -> dict[Square, Bearing]:
    corner = min(goal, key=lambda square: len(board.neighbours[square]))
    corner_file, corner_rank = board.points[corner]
    if not board.is_hexagonal:
        offsets = {
            square: (abs(file - corner_file), abs(rank - corner_rank))
            for square, (file, rank) in board.points.items()
        }
        return {square: Bearing(x + y, abs(x - y)) for square, (x, y) in offsets.items()}

    def on_three_axes(file: int, rank: int) -> tuple[int, int, int]:
        return file - corner_file, rank - corner_rank, corner_file + corner_rank - file - rank

    centre = on_three_axes(board.size // 2, board.size // 2)
    axis = max(range(3), key=lambda axis: abs(centre[axis]))
    places = {square: on_three_axes(*point) for square, point in board.points.items()}
    return {
        square: Bearing(2 * abs(place[axis]), abs(place[axis - 1] - place[axis - 2]))
        for square, place in places.items()
    }


def steps_from(
    board: Board, sources: Iterable[Square], avoiding: Collection[Square] = ()
) -> dict[Square, int]:
    """The steps from the nearest source to each square, nearest first."""
    steps = dict.fromkeys(sorted(sources), 0)
    queue = list(steps)
    for square in queue:
        for near in board.neighbours[square]:
            if near not in steps and near not in avoiding:
                steps[near] = steps[square] + 1
                queue.append(near)
    return steps


def square_costs(rules: Halma, side: Side, terms: CostTerms) -> dict[Square, int]:
    """What a stone costs on each square.

    Outside the goal every square has a cheaper neighbour on the way to the goal's mouth, and
    inside a dearer one. So stones drift to the mouth and so do gaps, until they meet there.
    """
    board, goal = rules.board, rules.goals[side]
    seen = bearings(board, goal)
    front = max(seen[square].along for square in goal)
    middle = min(seen[square].across for square in goal if seen[square].along == front)
    mouth = [square for square in goal if seen[square] == (front, middle)]

    costs = {}
    for square, (along, across) in seen.items():
        if square in goal:
            costs[square] = terms.shallow * (along - front) // 10 - (across - middle)
        else:
            costs[square] = (
                terms.outside
                + terms.along * (along - front) // 10
                + terms.along_squared * (along - front) ** 2 // 1000
                + terms.across * across // 10
                + terms.across_squared * across**2 // 100
            )
    for rival in rules.sides:
        if rival is not side:
            way_out = steps_from(board, board.points.keys() - rules.goals[rival])
            for square in rules.goals[rival]:
                costs[square] += terms.trespass * (1 + way_out[square])

    way_in = steps_from(board, mouth, avoiding=goal)
    for square, steps in way_in.items():
        if steps:
            nearer = (near for near in board.neighbours[square] if way_in.get(near) == steps - 1)
            costs[square] = max(costs[square], 1 + min(costs[near] for near in nearer))
    return costs


def straggler_costs(board: Board, goal: Collection[Square], terms: CostTerms) -> dict[Square, int]:
    """What each square costs on top of its square cost if the side's last stone stands there."""
    seen = bearings(board, goal)
    front = max(seen[square].along for square in goal)
    return {
        square: terms.last_stone * max(0, along - front) // 10
        for square, (along, _) in seen.items()
    }


def terms_for(board: Board) -> CostTerms:
    return STAR_BOARD_TERMS if board.is_hexagonal else SQUARE_BOARD_TERMS

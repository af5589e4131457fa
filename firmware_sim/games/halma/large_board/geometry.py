"""Where each square lies as seen from a goal, and what it costs to stand there."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.games.halma.large_board.charges import Charges
from firmware_sim.games.halma.rules import Halma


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


def square_costs(rules: Halma, side: Side, charges: Charges) -> dict[Square, int]:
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
            costs[square] = charges.shallow * (along - front) // 10 - (across - middle)
        else:
            costs[square] = (
                charges.outside
                + charges.along * (along - front) // 10
                + charges.along_squared * (along - front) ** 2 // 1000
                + charges.across * across // 10
                + charges.across_squared * across**2 // 100
            )
    for rival in rules.sides:
        if rival is not side:
            way_out = steps_from(board, board.points.keys() - rules.goals[rival])
            for square in rules.goals[rival]:
                costs[square] += charges.trespass * (1 + way_out[square])

    way_in = steps_from(board, mouth, avoiding=goal)
    for square, steps in way_in.items():
        if steps:
            nearer = (near for near in board.neighbours[square] if way_in.get(near) == steps - 1)
            costs[square] = max(costs[square], 1 + min(costs[near] for near in nearer))
    return costs


def lags(board: Board, goal: Collection[Square], charges: Charges) -> dict[Square, int]:
    """What each square costs on top of that if the side's last stone stands there."""
    seen = bearings(board, goal)
    front = max(seen[square].along for square in goal)
    return {
        square: charges.last_stone * max(0, along - front) // 10
        for square, (along, _) in seen.items()
    }

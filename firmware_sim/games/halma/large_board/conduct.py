"""What keeps a game moving towards its end.

Left to itself, a search that is behind finds that it cannot lose while it blocks the rival's goal,
and one that sees no gain moves to and fro. These rules look at the root alone.
"""

from collections.abc import Sequence

import numpy as np

from firmware_sim.games.halma.large_board.choices import Choices, keep_only
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK, NOBODY
from firmware_sim.games.halma.large_board.siege import moves_to_open
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.records import Array

Arrangement = frozenset[int]
"""The cells of one side's stones."""

# Four stones wall in the star's tip, so a goal with three is no place to linger.
_CLOSING_STONES = 3
_ESCAPE_BONUS = 4 * MOVE_SCORE
_REPETITION_COST = 2 * MOVE_SCORE
_TURNS_OF_GRACE = 2


def must_mind_walls(field: Field, side: int) -> bool:
    """Whether the side could shut a foreign stone in, and with it its own way to win."""
    strangers = field.filled[side] > field.arrived[side]
    return (
        bool(strangers and field.arrived[side] >= _CLOSING_STONES) and not field.course.unblocking
    )


def should_race(field: Field, side: int, earlier: Sequence[Arrangement]) -> bool:
    """Whether to play for the side's own progress alone. `earlier` are its previous turns."""
    return (
        must_mind_walls(field, side)
        or bool(_in_closing_goal(field, side, _stones(field, side)).any())
        or has_passed_all_rivals(field, side)
        or _has_stalled(field, side, earlier)
    )


def steer(field: Field, choices: Choices, earlier: Sequence[Arrangement]) -> None:
    """Adjust the choices: leave a rival's goal, stay out, let strangers out, and do not repeat."""
    side, count = choices.side, choices.count
    moves, bonuses = choices.moves[:count], choices.bonuses[:count]
    origins, targets = moves >> CELL_BITS, moves & CELL_MASK

    now = frozenset(_stones(field, side).tolist())
    for arrangement in set(earlier):
        if len(now - arrangement) == 1:
            (origin,), (target,) = now - arrangement, arrangement - now
            bonuses[moves == origin << CELL_BITS | target] = -_REPETITION_COST

    along, host = field.course.along, field.course.host[origins]
    besieged = _in_closing_goal(field, side, origins)
    outwards = (along[host, targets] > along[host, origins]) | (field.course.host[targets] != host)
    bonuses[besieged & outwards] += _ESCAPE_BONUS + max(0, bonuses.max())  # Outbid every whim.

    # No bonus outweighs a lost game, so moves that would put it off by blocking have to go.
    fair = besieged | ~_in_closing_goal(field, side, targets)
    if fair.any() and not fair.all():
        keep_only(choices, moves[fair])

    if must_mind_walls(field, side):
        _open_walls(field, choices)


def _open_walls(field: Field, choices: Choices) -> None:
    """Keep the moves that leave a stranger a way out, or failing that make one soonest.

    A charge would not do: a whim can outbid it, and a short plan ends before the wall is open.
    """
    moves = choices.moves[: choices.count]
    needed = np.array([moves_to_open(field, choices.side, move) for move in moves])
    keep_only(choices, moves[needed == needed.min()])


def _stones(field: Field, side: int) -> Array:
    return field.stones[side, : field.course.stones_each]


def _in_closing_goal(field: Field, side: int, cells: Array) -> Array:
    hosts = field.course.host[cells]
    closing: Array = (hosts != NOBODY) & (hosts != side) & (field.arrived[hosts] >= _CLOSING_STONES)
    return closing


def has_passed_all_rivals(field: Field, side: int) -> bool:
    course = field.course
    along = course.along[side][field.stones[: course.sides, : course.stones_each]]
    return bool(along[side].max() < np.delete(along, side, axis=0).min())


def _has_stalled(field: Field, side: int, earlier: Sequence[Arrangement]) -> bool:
    cost = field.course.cost[side]
    return any(
        cost[list(arrangement)].sum() <= field.travel[side]
        for arrangement in earlier[:-_TURNS_OF_GRACE]
    )

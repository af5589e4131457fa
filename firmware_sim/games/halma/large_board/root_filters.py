"""Drops or penalises the root moves that would keep a game from ending, and decides when to race.

Left to itself, a search that is behind finds that it cannot lose while it blocks the rival's goal,
and one that sees no gain moves to and fro.
"""

from collections.abc import Sequence

import numpy as np

from firmware_sim.games.halma.large_board.board import Board
from firmware_sim.games.halma.large_board.goal_blocking import moves_to_open
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK, NOBODY
from firmware_sim.games.halma.large_board.workspace import RootMoves, keep_only
from firmware_sim.jit.structs import Array
from firmware_sim.search.interface import MOVE_SCORE

Arrangement = frozenset[int]
"""The cells of one side's stones."""

# Four stones wall in the star's tip, so a goal with three is no place to linger.
_CLOSING_STONES = 3
_ESCAPE_BIAS = 4 * MOVE_SCORE
_REPETITION_COST = 2 * MOVE_SCORE
_TURNS_OF_GRACE = 2


def must_mind_walls(board: Board, side: int) -> bool:
    """Whether the side could shut a foreign stone in, and with it its own way to win."""
    strangers = board.filled[side] > board.arrived[side]
    return (
        bool(strangers and board.arrived[side] >= _CLOSING_STONES) and not board.variant.unblocking
    )


def should_race(board: Board, side: int, earlier: Sequence[Arrangement]) -> bool:
    """Whether to play for the side's own progress alone. `earlier` are its previous turns."""
    return (
        must_mind_walls(board, side)
        or bool(_in_closing_goal(board, side, _stones(board, side)).any())
        or has_passed_all_rivals(board, side)
        or _has_stalled(board, side, earlier)
    )


def filter_root_moves(board: Board, root: RootMoves, earlier: Sequence[Arrangement]) -> None:
    """Make the side leave a rival's goal and stay out, let foreign stones out, and not repeat."""
    side, count = root.side, root.count
    moves, biases = root.moves[:count], root.biases[:count]
    origins, targets = moves >> CELL_BITS, moves & CELL_MASK

    now = frozenset(_stones(board, side).tolist())
    for arrangement in set(earlier):
        if len(now - arrangement) == 1:
            (origin,), (target,) = now - arrangement, arrangement - now
            biases[moves == origin << CELL_BITS | target] = -_REPETITION_COST

    along, host = board.variant.along, board.variant.host[origins]
    is_trapped = _in_closing_goal(board, side, origins)
    outwards = (along[host, targets] > along[host, origins]) | (board.variant.host[targets] != host)
    biases[is_trapped & outwards] += _ESCAPE_BIAS + max(0, biases.max())  # Outbid any noise.

    # No bias outweighs a lost game, so moves that would put it off by blocking have to go.
    fair = is_trapped | ~_in_closing_goal(board, side, targets)
    if fair.any() and not fair.all():
        keep_only(root, moves[fair])

    if must_mind_walls(board, side):
        _open_walls(board, root)


def _open_walls(board: Board, root: RootMoves) -> None:
    """Keep the moves that leave a stranger a way out, or failing that make one soonest.

    A penalty would not do: noise can outbid it, and a short plan ends before the wall is open.
    """
    moves = root.moves[: root.count]
    needed = np.array([moves_to_open(board, root.side, move) for move in moves])
    keep_only(root, moves[needed == needed.min()])


def _stones(board: Board, side: int) -> Array:
    return board.stones[side, : board.variant.stones_each]


def _in_closing_goal(board: Board, side: int, cells: Array) -> Array:
    """For each cell, whether it lies in a rival's goal that is filling up."""
    hosts = board.variant.host[cells]
    closing: Array = (hosts != NOBODY) & (hosts != side) & (board.arrived[hosts] >= _CLOSING_STONES)
    return closing


def has_passed_all_rivals(board: Board, side: int) -> bool:
    variant = board.variant
    along = variant.along[side][board.stones[: variant.sides, : variant.stones_each]]
    return bool(along[side].max() < np.delete(along, side, axis=0).min())


def _has_stalled(board: Board, side: int, earlier: Sequence[Arrangement]) -> bool:
    cost = board.variant.cost[side]
    return any(
        cost[list(arrangement)].sum() <= board.square_cost_sum[side]
        for arrangement in earlier[:-_TURNS_OF_GRACE]
    )

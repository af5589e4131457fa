"""All the memory of a search, as one struct, and the list of the root's moves."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.board import Board, side_cost
from firmware_sim.games.halma.large_board.grid import MAX_MOVES, MOVE_BITS
from firmware_sim.games.halma.large_board.moves import ANY_SETBACK, MoveStack, generate
from firmware_sim.games.halma.large_board.nnue import (
    Network,
    install,
    refresh_accumulators,
    rivals_cost,
    score_at_root,
)
from firmware_sim.games.halma.large_board.variant import variant_for
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.weights import Weights
from firmware_sim.jit.compiling import typed
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.search.budget import Budget
from firmware_sim.search.pv import PvTable
from firmware_sim.search.transposition import TranspositionTable, set_up

_TABLE_MEGABYTES = 4


class RootMoves:
    side: int
    count: int
    moves: Annotated[Array, np.int64, MAX_MOVES]
    scores: Annotated[Array, np.int64, MAX_MOVES]
    """Their static evals."""
    biases: Annotated[Array, np.int64, MAX_MOVES]
    """What is added to each move's score: a level's noise, and the root filters' penalties."""


@typed()
def list_root_moves(
    board: Board, network: Network, stack: MoveStack, root: RootMoves, side: int
) -> None:
    """Make the board's position the root, with every legal move."""
    refresh_accumulators(board, network)
    root.side = side
    root.count = generate(board, stack, 0, side, ANY_SETBACK)
    to_beat = rivals_cost(board, network, 0, side)
    side_cost(board, side)
    for index in range(root.count):
        move = root.moves[index] = stack.moves[index]
        root.scores[index] = score_at_root(board, network, side, move, to_beat)
        root.biases[index] = 0


def keep_only(root: RootMoves, moves: Sequence[int] | Array) -> None:
    """Drop all root moves but these."""
    count = root.count
    kept = np.isin(root.moves[:count], moves)
    root.count = int(np.count_nonzero(kept))
    for column in (root.moves, root.scores, root.biases):
        column[: root.count] = column[:count][kept]


class Workspace:
    network: Network
    board: Board
    stack: MoveStack
    budget: Budget
    tt: TranspositionTable
    pv: PvTable
    root: RootMoves
    score: int
    """Of the best line, for the side to move at the root."""

    # By root move, for the rollouts.
    mean_scores: Annotated[Array, np.int64, MAX_MOVES]
    """The weighted mean of its rollouts so far."""
    last_scores: Annotated[Array, np.int64, MAX_MOVES]
    """Its latest rollout's score."""
    is_confirmed: Annotated[Array, np.uint8, MAX_MOVES]
    """Whether its last two rollouts ended the game in the same way."""


def new_workspace(rules: Halma, weights: Weights | None) -> Workspace:
    work = allocate(Workspace)
    work.board.variant = variant_for(rules)
    install(work.network, rules, weights)
    set_up(work.tt, _TABLE_MEGABYTES, MOVE_BITS)
    return work

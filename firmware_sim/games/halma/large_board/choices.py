"""The moves to choose from at the root, shared by every kind of search."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.cost import appraise
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import MAX_MOVES
from firmware_sim.games.halma.large_board.moves import ANY_SETBACK, MoveStack, generate
from firmware_sim.games.halma.large_board.network import (
    Network,
    rivals_cost,
    score_at_root,
    take_stock,
)
from firmware_sim.search.compiling import typed
from firmware_sim.search.records import Array


class Choices:
    side: int
    count: int
    moves: Annotated[Array, np.int64, MAX_MOVES]
    scores: Annotated[Array, np.int64, MAX_MOVES]
    """What the evaluation makes of each."""
    bonuses: Annotated[Array, np.int64, MAX_MOVES]
    """What is added to each move's score: a level's whims, less a charge for repeating."""


@typed()
def list_choices(
    field: Field, network: Network, stack: MoveStack, choices: Choices, side: int
) -> None:
    """Make the field's position the root, with every legal move."""
    take_stock(field, network)
    choices.side = side
    choices.count = generate(field, stack, 0, side, ANY_SETBACK)
    to_beat = rivals_cost(field, network, 0, side)
    appraise(field, side)
    for index in range(choices.count):
        move = choices.moves[index] = stack.moves[index]
        choices.scores[index] = score_at_root(field, network, side, move, to_beat)
        choices.bonuses[index] = 0


def keep_only(choices: Choices, moves: Sequence[int] | Array) -> None:
    count = choices.count
    kept = np.isin(choices.moves[:count], moves)
    choices.count = int(np.count_nonzero(kept))
    for column in (choices.moves, choices.scores, choices.bonuses):
        column[: choices.count] = column[:count][kept]

"""The moves to choose from at the root, shared by both kinds of search."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.evaluation import appraise, cost_after
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import MAX_MOVES
from firmware_sim.games.halma.large_board.moves import ANY_SETBACK, MoveStack, generate
from firmware_sim.search.compiling import compiled
from firmware_sim.search.records import Array, signature


class Choices:
    side: int
    count: int
    moves: Annotated[Array, np.int64, MAX_MOVES]
    gains: Annotated[Array, np.int64, MAX_MOVES]
    """By how much each move lowers the side's cost."""
    bonuses: Annotated[Array, np.int64, MAX_MOVES]
    """What is added to each move's score: a level's whims, less a charge for repeating."""


@compiled(signature(None, Field, MoveStack, Choices, int))
def list_choices(field: Field, stack: MoveStack, choices: Choices, side: int) -> None:
    """List every legal move, the greatest gain first."""
    choices.side = side
    choices.count = generate(field, stack, 0, side, ANY_SETBACK)
    cost = appraise(field, side)
    for index in range(choices.count):
        move = stack.moves[index]
        gain = cost - cost_after(field, side, move)
        place = index
        while place and choices.gains[place - 1] < gain:
            choices.moves[place] = choices.moves[place - 1]
            choices.gains[place] = choices.gains[place - 1]
            place -= 1
        choices.moves[place], choices.gains[place] = move, gain
        choices.bonuses[index] = 0


def keep_only(choices: Choices, moves: Sequence[int] | Array) -> None:
    count = choices.count
    kept = np.isin(choices.moves[:count], moves)
    choices.count = int(np.count_nonzero(kept))
    for column in (choices.moves, choices.gains, choices.bonuses):
        column[: choices.count] = column[:count][kept]

"""The policy network: how likely a person of a given rating is to play each legal move.

It is the idea of Maia (https://www.maiachess.com) at a size that a few thousand games can teach:
two small hidden layers over the facts of `features`. Whole numbers make it the same on any machine.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from firmware_sim.games.chess.engine.attack_maps import planes
from firmware_sim.games.chess.engine.human.features import choice_in, inputs_for
from firmware_sim.search.weights import read_weights

SCALE = 4096
"""The integer that stands for 1 in a weight or a hidden unit."""


class Policy(NamedTuple):
    """The first four add up to the first hidden layer."""

    fact_weights: NDArray[np.int32]
    square_weights: NDArray[np.int32]
    """By the kind that moves and its origin, and then by kind and target."""
    board_weights: NDArray[np.int32]
    """By man and square, before the move."""
    first_biases: NDArray[np.int32]
    second_weights: NDArray[np.int32]
    second_biases: NDArray[np.int32]
    output_weights: NDArray[np.int32]

    def logits(
        self, boards: Sequence[chess.Board], moves: Sequence[chess.Move], rating: int
    ) -> list[float]:
        """For each move on the last board: the logarithm of its odds against the likeliest."""
        inputs = inputs_for([choice_in(boards, moves, rating)])
        first = (
            inputs.facts.astype(np.int64) @ self.fact_weights
            + self.square_weights[inputs.squares].sum(axis=1)
            + self.board_weights[planes(inputs.men)[0] == 1].sum(axis=0)
            + self.first_biases
        )
        second = first.clip(0) @ self.second_weights // SCALE + self.second_biases
        outputs = second.clip(0) @ self.output_weights // SCALE
        logits: list[float] = ((outputs - outputs.max()) / SCALE).tolist()
        return logits


@cache
def shipped_policy() -> Policy:
    return read_weights(Policy, __package__, "policy.npz")

"""The quantised weights of a Halma network. Every board's has the same form."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE, read_weights

TO_SCORE = (MOVE_SCORE << 32) // (ACTIVATION_SCALE**2 * OUTPUT_SCALE)
"""Multiply the network's output by this and drop 32 bits: an output of 1 is a lead of one move."""


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    """By the stone's owner, its square, and hidden unit. On 8×8 the game's stage comes first."""
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    output_bias: NDArray[np.int16]
    """On the scale of scores."""


@cache
def shipped_weights(variant: str) -> Weights:
    return read_weights(Weights, __package__, f"networks/{variant}.npz")

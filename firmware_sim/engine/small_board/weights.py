"""The network's shape, and its weights as integers."""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNITS = 64

UNIT_SCALE = 256
"""The integer that stands for 1 in a unit's sum."""

OUTPUT_SCALE = 1024
"""The integer that stands for one move in an output weight."""


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    """By owner (the side to move, its rival), square in the owner's view, and unit."""
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    output_bias: NDArray[np.int16]
    """On the scale of scores."""


@cache
def shipped_weights() -> Weights:
    with resources.files(__package__).joinpath("weights.npz").open("rb") as file:
        return Weights(**np.load(file))

"""The network's shape, and its weights as integers."""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNITS = 512

UNIT_SCALE = 255
"""The integer that stands for 1 in a unit's sum. Sums are clipped to 0..1, then squared."""

OUTPUT_SCALE = 128
"""The integer that stands for one move in an output weight, and also the largest such weight."""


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

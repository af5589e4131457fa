"""The form of every Halma network: one layer of units, with weights as integers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.interface import MOVE_SCORE

UNIT_SCALE = 255
"""The integer that stands for 1 in a unit's sum. Sums are clipped to 0..1, then squared."""

OUTPUT_SCALE = 128
"""The integer that stands for one move in an output weight, and also the largest such weight."""

TO_SCORE = (MOVE_SCORE << 32) // (UNIT_SCALE**2 * OUTPUT_SCALE)
"""Multiply the layer's output by this, and drop 32 bits."""


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    """By the stone's owner, its square, and unit."""
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    output_bias: NDArray[np.int16]
    """On the scale of scores."""

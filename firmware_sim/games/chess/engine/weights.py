"""The network's shape, and its weights as integers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.core.shipped import shipped

UNITS = 256
PHASES = 8
"""Each has its own output layer, and spans four men on the board."""

MATERIAL = (60, 190, 200, 300, 600)
"""From pawn to queen. The network adds to this, so it need not have seen every odd balance."""

UNIT_SCALE = 255
"""The integer that stands for 1 in a unit's sum. Sums are clipped to 0..1, then squared."""

OUTPUT_SCALE = 128
"""The largest output weight. With it, a unit that is fully on adds as much to the score."""


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    """By placement, as a side sees it, and unit."""
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    """By phase, whose view (the side to move's, its rival's), and unit."""
    output_biases: NDArray[np.int16]


shipped_weights = shipped(Weights, __name__)

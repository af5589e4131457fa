"""What training makes: the network's weights as integers, and the endgame tables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.core.shipped import shipped

INPUTS = 128
"""A square each for the mover's men, the rival's men, the mover's kings and the rival's kings."""

UNITS = 256
PHASES = 6
"""Each spans four pieces on the board, and has its own biases and output weights."""

UNIT_SCALE = 255
"""The integer that stands for 1 in a unit's sum. Sums are clipped to 0..1, then squared."""

OUTPUT_SCALE = 128
"""The largest output weight."""

UNIT_SCORE = 64
"""What a unit adds to the score when it is fully on and has that weight."""


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    endings: NDArray[np.uint8]
    """See `endings.py`."""


shipped_weights = shipped(Weights, __name__)

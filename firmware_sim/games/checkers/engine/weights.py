"""What training makes: the network's quantised weights, and the endgame tablebase."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.weights import read_weights

FEATURES = 128
"""A square each for the mover's men, the rival's men, the mover's kings and the rival's kings."""

HIDDEN_SIZE = 256
OUTPUT_BUCKETS = 6
"""Each spans four pieces on the board, and has its own biases and output weights."""


UNIT_SCORE = 64
"""What a hidden unit adds to the score when it is fully on and has the largest weight."""


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    endings: NDArray[np.uint8]
    """The tablebase. See `tablebase.py`."""


@cache
def shipped_weights() -> Weights:
    return read_weights(Weights, __package__, "weights.npz")

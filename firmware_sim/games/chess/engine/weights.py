"""The network's shape and quantised weights. A hidden unit adds up to `OUTPUT_SCALE` points."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.weights import read_weights

HIDDEN_SIZE = 512
OUTPUT_BUCKETS = 8
"""Each has its own output layer, and spans four men on the board."""

KING_BUCKETS = 4
"""Each has its own input weights, and serves a side whose king stands on some of the squares."""

_BUCKET_BY_SQUARE = np.array([0, 0, 1, 1, 1, 1, 0, 0, *[2] * 8, *[3] * 48])
_SIDES, _KINGS = np.indices((2, 64))

BUCKETS = _BUCKET_BY_SQUARE[_KINGS ^ 56 * _SIDES]
"""By side and its king's square: its king bucket."""

MASKS = (64 + 56) * _SIDES + 7 * (_KINGS % 8 > 3)
"""By side and its king's square: what to xor a feature with, so that the side sees itself as White
with its king on files a to d."""

MATERIAL = (60, 190, 200, 300, 600)
"""From pawn to queen. The network adds to this, so it need not have seen every odd balance."""

MOST_MATERIAL = 15_000
"""A side's material counts up to this, so that a board full of queens does not score as a mate."""

SURE_WIN = 700
"""Added to the material against a bare king that can be mated."""


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    """By king bucket, feature from a side's perspective, and hidden unit."""
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    """By output bucket, perspective (the side to move's, its rival's), and hidden unit."""
    output_biases: NDArray[np.int16]


@cache
def shipped_weights() -> Weights:
    return read_weights(Weights, __package__, "weights.npz")

"""What training makes: the network's quantised weights, and the endgame tablebase."""

from functools import cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE, read_weights

FEATURES = 128
"""A square each for the mover's men, the rival's men, the mover's kings and the rival's kings."""

HIDDEN_SIZE = 256
OUTPUT_BUCKETS = 6
"""Each spans four pieces on the board, and has its own biases and output weights."""


UNIT_SCORE = 64
"""What a hidden unit adds to the score when it is fully on and has the largest weight."""
PER_POINT = ACTIVATION_SCALE**2 * OUTPUT_SCALE // UNIT_SCORE
"""The network's output that makes one point of score."""
KING_SCORE = 130

KINGS_ONLY = 5
"""The tables have every ending with fewer pieces than this, and three kings against two."""

SHIPPED = ((1, 1), (2, 1), (2, 2), (3, 1), (3, 2))
"""The mover's pieces and the rival's. With the weaker side to move, a search takes one more ply."""

BALANCES = (*SHIPPED, *((rival, own) for own, rival in SHIPPED if own != rival))


def _size(own: int, rival: int) -> int:
    return comb(32, own) * comb(32, rival) << (own + rival) % KINGS_ONLY


_STARTS = list(accumulate((_size(*balance) for balance in BALANCES), initial=0))
SPANS = {balance: range(*_STARTS[place : place + 2]) for place, balance in enumerate(BALANCES)}
"""Where each balance of pieces lies in the tablebase."""
SHIPPED_SIZE, SIZE = _STARTS[len(SHIPPED)], _STARTS[-1]


class Weights(NamedTuple):
    input_weights: NDArray[np.int16]
    unit_biases: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    endings: NDArray[np.uint8]
    """The tablebase. See `tablebase.py`."""


@cache
def shipped_weights() -> Weights:
    return read_weights(Weights, __package__, "weights.npz")

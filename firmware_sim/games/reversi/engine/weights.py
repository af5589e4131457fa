"""The evaluation's weights, and how they change as the board fills.

A feature's weight is a sum of eight terms, each a learnt number times a fixed curve over the count
of empty squares. So what was learnt at one stage of the game is known at the next, too.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.weights import read_weights

CURVE_BITS = 5
"""A curve's values have so many bits after the point."""
TERM_UNIT = 4
"""In hundredths of a disc."""


def _curves(empties: int) -> list[int]:
    """A constant, a slope, five peaks, and who has the last move, which counts most at the end."""
    peaks = (max(0, 24 - 2 * abs(empties - peak)) for peak in range(6, 60, 12))
    return [1 << CURVE_BITS, 30 - empties, *peaks, (64 - empties) // 5 * (1 if empties % 2 else -1)]


CURVES = np.array([_curves(empties) for empties in range(65)], np.int16)
TERMS = CURVES.shape[1]


class Weights(NamedTuple):
    terms: NDArray[np.int16]
    """By curve and weight number."""


@cache
def shipped_weights() -> Weights:
    return read_weights(Weights, __package__, "weights.npz")

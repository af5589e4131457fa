"""What the engines' networks share: their quantisation, and the files that training writes.

Each is an efficiently updatable network (https://www.chessprogramming.org/NNUE). A position is a
set of features, one for each piece on its square. The accumulator is the sum of their rows of
weights, so a move only adds and subtracts a few rows. The hidden layer clips each sum to 0..1 and
squares it (SCReLU), and the output is a weighted sum of that.
"""

from collections.abc import Callable
from importlib import resources
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

ACTIVATION_SCALE = 255
"""The integer that stands for 1 in an accumulator."""

OUTPUT_SCALE = 128
"""The integer that stands for 1 in an output weight. None is larger, so products fit in 16 bits."""

_Weights = TypeVar("_Weights")


def read_weights(kind: Callable[..., _Weights], package: str, file: str) -> _Weights:
    """The arrays of an `.npz` file that ships in a package, as the fields of `kind`."""
    with resources.files(package).joinpath(file).open("rb") as stream:
        return kind(**np.load(stream))


def screlu(accumulator: NDArray[np.integer]) -> NDArray[np.int64]:
    """The hidden layer in numpy, for the plain engines."""
    clipped: NDArray[np.int64] = accumulator.astype(np.int64).clip(0, ACTIVATION_SCALE)
    return clipped * clipped

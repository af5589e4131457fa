"""The optimiser, for a network whose parameters are rows as wide as its layer."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.compiling import compiled

Model: TypeAlias = NDArray[np.float32]
"""Three matrices: the parameters, and Adam's running means of their gradients and squares."""

# In single precision, which doubles the lanes in the compiled loop.
_MEAN_RATE, _SQUARE_RATE, _TINY = np.float32(0.1), np.float32(0.005), np.float32(1e-8)


@compiled(fastmath=True, _nrt=False)
def adam_step(model: Model, gradient: Model, rate: np.float32, limits: Model) -> None:
    """Each row's weights stay within its limit, either way. The gradient is cleared."""
    for row, limit in enumerate(limits):
        weights, means, squares, slopes = model[0, row], model[1, row], model[2, row], gradient[row]
        for unit in range(len(weights)):
            slope, slopes[unit] = slopes[unit], 0
            means[unit] += _MEAN_RATE * (slope - means[unit])
            squares[unit] += _SQUARE_RATE * (slope * slope - squares[unit])
            step = rate * means[unit] / np.sqrt(squares[unit] + _TINY)
            weights[unit] = min(max(weights[unit] - step, -limit), limit)


def rounded(values: Any, scale: int) -> NDArray[np.int16]:
    """Parameters as an engine takes them."""
    return np.asarray(np.rint(values * scale), np.int16)

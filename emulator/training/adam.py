"""The Adam optimiser, for a network whose parameters are rows as wide as its hidden layer.

See https://arxiv.org/abs/1412.6980.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from firmware_sim.jit.compiling import compiled

Model: TypeAlias = NDArray[np.float32]
"""Three matrices: the parameters, and Adam's running means of their gradients and squares."""

# In single precision, which doubles the lanes in the compiled loop.
_MEAN_RATE, _SQUARE_RATE, _TINY = np.float32(0.1), np.float32(0.005), np.float32(1e-8)

LEAST_GRADIENT = np.float32(1e-8)
"""Add it where a gradient is often 0, or the means fade into denormal numbers, which are slow."""


@compiled(fastmath=True, allocates=False)
def adam_step(model: Model, gradient: Model, rate: np.float32, limits: Model) -> None:
    """Take one step, clip each row's weights to its limit, and clear the gradient."""
    for row, limit in enumerate(limits):
        weights, means, squares, gradients = (
            model[0, row],
            model[1, row],
            model[2, row],
            gradient[row],
        )
        for unit in range(len(weights)):
            slope, gradients[unit] = gradients[unit], 0
            means[unit] += _MEAN_RATE * (slope - means[unit])
            squares[unit] += _SQUARE_RATE * (slope * slope - squares[unit])
            step = rate * means[unit] / np.sqrt(squares[unit] + _TINY)
            weights[unit] = min(max(weights[unit] - step, -limit), limit)


@compiled(allocates=False)
def share_gradient(own: Model, shared: Model) -> None:
    """For factorised inputs: add each bucket's gradients to those of the weights that all share."""
    for row in range(len(own)):
        gradients, sums = own[row], shared[row % len(shared)]
        for unit in range(len(gradients)):
            gradients[unit] += LEAST_GRADIENT
            sums[unit] += gradients[unit]


def rounded(values: Any, scale: int) -> NDArray[np.int16]:
    """Parameters quantised as an engine takes them."""
    return np.asarray(np.rint(values * scale), np.int16)

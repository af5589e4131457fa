"""The network in floating point, and gradient descent on it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emulator.training.selfplay import Samples
from firmware_sim.engine.compiling import compiled
from firmware_sim.engine.interface import MOVE_SCORE
from firmware_sim.engine.small_board.geometry import STONES
from firmware_sim.engine.small_board.machine import lowest_bit
from firmware_sim.engine.small_board.weights import OUTPUT_SCALE, UNIT_SCALE, UNITS, Weights

Model: TypeAlias = NDArray[np.float32]
"""Three matrices: the parameters, and Adam's running means of their gradients and squares."""

# The parameters are rows as wide as the layer. The 128 inputs come first.
_UNIT_BIASES, _OUTPUT_WEIGHTS, _OUTPUT_BIAS, _ROWS = range(128, 132)
_BATCH = 512


def new_model(chance: np.random.Generator) -> Model:
    model = np.zeros((3, _ROWS, UNITS), np.float32)
    model[0, :_OUTPUT_BIAS] = chance.normal(0, 0.1, (_OUTPUT_BIAS, UNITS))
    return model


def quantised(model: Model) -> Weights:
    def rounded(values: Any, scale: int) -> NDArray[np.int16]:
        return np.asarray(np.rint(values * scale), np.int16)

    parameters = model[0]
    return Weights(
        rounded(parameters[:128].reshape(2, 64, UNITS), UNIT_SCALE),
        rounded(parameters[_UNIT_BIASES], UNIT_SCALE),
        rounded(parameters[_OUTPUT_WEIGHTS], OUTPUT_SCALE),
        rounded(parameters[_OUTPUT_BIAS, 0], MOVE_SCORE),
    )


def learn(
    model: Model, pool: Samples, count: int, rate: float, chance: np.random.Generator
) -> float:
    """Train on `count` samples drawn from the pool. Return their mean error in moves."""
    batches = pool[chance.integers(len(pool), size=(count // _BATCH + 1, _BATCH))]
    return _descend(model, batches, np.float32(rate))


@compiled(fastmath=True)
def _descend(model: Model, batches: Samples, rate: np.float32) -> float:
    parameters, mean, square = model[0].ravel(), model[1].ravel(), model[2].ravel()
    gradient = np.zeros((_ROWS, UNITS), np.float32)
    error = 0.0
    for batch in batches:
        error += _add_gradient(model[0], batch, gradient)
        for index, slope in enumerate(gradient.ravel()):
            mean[index] += np.float32(0.1) * (slope - mean[index])
            square[index] += np.float32(0.005) * (slope * slope - square[index])
            parameters[index] -= rate * mean[index] / np.sqrt(square[index] + np.float32(1e-8))
        gradient[:] = 0
    return error / batches.size


@compiled(fastmath=True)
def _add_gradient(parameters: Model, batch: Samples, gradient: Model) -> float:
    rows = np.empty(2 * STONES + 1, np.uint64)
    rows[-1] = _UNIT_BIASES
    sums = np.empty(UNITS, np.float32)
    total_error = 0.0
    for number, sample in enumerate(batch):
        for owner, stones in enumerate((sample.own, sample.rival)):
            for stone in range(STONES):
                square = lowest_bit(stones)
                stones &= stones - 1
                if number % 2:  # Mirrored in the long diagonal, a position is worth the same.
                    square = square % 8 * 8 + square // 8
                rows[owner * STONES + stone] = owner * 64 + square
        sums[:] = 0
        for row in rows:
            for unit in range(UNITS):
                sums[unit] += parameters[row, unit]
        error = parameters[_OUTPUT_BIAS, 0] - sample.lead
        for unit in range(UNITS):
            sums[unit] = max(sums[unit], np.float32(0))
            error += sums[unit] * parameters[_OUTPUT_WEIGHTS, unit]
        total_error += abs(error)
        slope = min(max(error, np.float32(-2)), np.float32(2))
        gradient[_OUTPUT_BIAS, 0] += slope
        for unit in range(UNITS):
            gradient[_OUTPUT_WEIGHTS, unit] += slope * sums[unit]
            sums[unit] = slope * parameters[_OUTPUT_WEIGHTS, unit] * np.float32(sums[unit] > 0)
        for row in rows:
            for unit in range(UNITS):
                gradient[row, unit] += sums[unit]
    return total_error

"""The network in floating point, and gradient descent on it."""

from typing import Any

import numpy as np

from emulator.training.adam import Model, adam_step, rounded
from emulator.training.halma.selfplay import Samples
from firmware_sim.games.halma.small_board.geometry import STONES
from firmware_sim.games.halma.small_board.weights import OUTPUT_SCALE, UNIT_SCALE, UNITS, Weights
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.intrinsics import lowest_bit

# The parameters are rows as wide as the layer. The 128 inputs come first.
_UNIT_BIASES, _OUTPUT_WEIGHTS, _OUTPUT_BIAS, _ROWS = range(128, 132)
_BATCH = 1024

# In single precision, which doubles the lanes in the compiled loops.
_ZERO, _ONE = np.float32(0), np.float32(1)
_LEAST_IMPORTANCE = np.float32(0.05)
_LIMITS = np.where(np.arange(_ROWS) == _OUTPUT_WEIGHTS, _ONE, np.float32(4))
"""By row. Twenty input weights and a bias still fit in the engine's 16 bits."""


def new_model(chance: np.random.Generator) -> Model:
    model = np.zeros((3, _ROWS, UNITS), np.float32)
    model[0, :_UNIT_BIASES] = chance.normal(0, 0.04, (_UNIT_BIASES, UNITS))
    model[0, _UNIT_BIASES] = 0.2
    model[0, _OUTPUT_WEIGHTS] = chance.choice((-0.4, 0.4), UNITS)
    return model


def quantised(model: Model) -> Weights:
    parameters = model[0]
    return Weights(
        rounded(parameters[:128].reshape(2, 64, UNITS), UNIT_SCALE),
        rounded(parameters[_UNIT_BIASES], UNIT_SCALE),
        rounded(parameters[_OUTPUT_WEIGHTS], OUTPUT_SCALE),
        rounded(parameters[_OUTPUT_BIAS, 0], MOVE_SCORE),
    )


def learnt(
    model: Model, pool: Samples, lessons: int, rate: float, chance: np.random.Generator
) -> tuple[Model, float]:
    """The model after learning samples drawn from the pool, and its mean error on them."""
    if not lessons:
        return model, 0.0
    batches = pool[chance.integers(len(pool), size=(lessons // _BATCH + 1, _BATCH))]
    model = model.copy()
    return model, _descend(model, batches, np.float32(rate))


@compiled(fastmath=True)
def _descend(model: Model, batches: Samples, rate: np.float32) -> float:
    gradient = np.zeros((_ROWS, UNITS), np.float32)
    rows, units = np.full(2 * STONES + 1, _UNIT_BIASES, np.uint8), np.empty(UNITS, np.float32)
    error = 0.0
    for batch in batches:
        for number, sample in enumerate(batch):
            # Mirrored in the long diagonal, a position is worth the same.
            _list_inputs(sample, number % 2 == 1, rows)
            error += _add_gradient(model[0], rows, sample.lead, units, gradient)
        adam_step(model, gradient, rate, _LIMITS)
    return error / batches.size


@compiled(_nrt=False)
def _list_inputs(sample: Any, mirrored: bool, rows: Any) -> None:
    for owner, stones in enumerate((sample.own, sample.rival)):
        for stone in range(STONES):
            square = lowest_bit(stones)
            stones &= stones - 1
            if mirrored:
                square = square % 8 * 8 + square // 8
            rows[owner * STONES + stone] = owner * 64 + square


@compiled(fastmath=True, _nrt=False)
def _add_gradient(
    parameters: Model, rows: Any, lead: float, units: Model, gradient: Model
) -> float:
    """Add the gradient of one sample's Huber loss, and return its error. `units` is scratch."""
    for unit in range(UNITS):
        units[unit] = 0
    for row in rows:
        for unit in range(UNITS):
            units[unit] += parameters[row, unit]
    error = parameters[_OUTPUT_BIAS, 0] - lead
    for unit in range(UNITS):
        units[unit] = min(max(units[unit], _ZERO), _ONE)
        error += units[unit] * units[unit] * parameters[_OUTPUT_WEIGHTS, unit]

    slope = min(max(error, -_ONE), _ONE) * _importance(lead, lead + error)
    gradient[_OUTPUT_BIAS, 0] += slope
    for unit in range(UNITS):
        gradient[_OUTPUT_WEIGHTS, unit] += slope * units[unit] * units[unit]
        rise = units[unit] + units[unit] if units[unit] < _ONE else _ZERO
        units[unit] = slope * parameters[_OUTPUT_WEIGHTS, unit] * rise
    for row in rows:
        for unit in range(UNITS):
            gradient[row, unit] += units[unit]
    return float(abs(error))


@compiled(fastmath=True, _nrt=False)
def _importance(lead: Any, guess: Any) -> Any:
    """Games are won in close positions, so the network's few weights are best spent on those."""
    agreed_lead = min(abs(lead), abs(guess)) if lead * guess > 0 else _ZERO
    return _LEAST_IMPORTANCE + _ONE / (_ONE + agreed_lead * agreed_lead)

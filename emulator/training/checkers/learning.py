"""The network in floating point, and gradient descent on it."""

from typing import Annotated, Any

import numpy as np

from emulator.training.adam import Model, adam_step, rounded
from emulator.training.checkers.retrograde import computed_endings
from emulator.training.checkers.selfplay import SCORE_SCALE, Samples
from firmware_sim.games.checkers.engine.network import material, phase_of
from firmware_sim.games.checkers.engine.weights import (
    INPUTS,
    OUTPUT_SCALE,
    PHASES,
    UNIT_SCALE,
    UNIT_SCORE,
    UNITS,
    Weights,
)
from firmware_sim.search.compiling import compiled
from firmware_sim.search.intrinsics import lowest_bit
from firmware_sim.search.records import Array, allocate
from firmware_sim.search.vectors import at_least, at_most, if_below, loader, store, total

# The parameters are rows as wide as the layer. The inputs' rows come first.
_UNIT_BIASES, _OUTPUT_WEIGHTS, _ROWS = range(INPUTS, INPUTS + 3 * PHASES, PHASES)
_BATCH = 2048
_LIMITS = np.where(np.arange(_ROWS) < _OUTPUT_WEIGHTS, 4, 1).astype(np.float32)
"""By row. 24 input weights and a bias still fit in the engine's 16 bits."""

_load = loader(UNITS)


class _Desk:
    """As a record, its rows lie on cache lines."""

    model: Annotated[Array, np.float32, 3, _ROWS, UNITS]
    gradient: Annotated[Array, np.float32, _ROWS, UNITS]


def new_model(chance: np.random.Generator) -> Model:
    model = np.zeros((3, _ROWS, UNITS), np.float32)
    model[0, :INPUTS] = chance.normal(0, 0.06, (INPUTS, UNITS))
    model[0, _UNIT_BIASES:] = 0.1
    model[0, _OUTPUT_WEIGHTS:] = np.resize((-0.2, 0.2), UNITS)
    return model


def quantised(model: Model) -> Weights:
    return Weights(
        rounded(model[0, :INPUTS], UNIT_SCALE),
        rounded(model[0, _UNIT_BIASES:_OUTPUT_WEIGHTS], UNIT_SCALE),
        rounded(model[0, _OUTPUT_WEIGHTS:], OUTPUT_SCALE),
        computed_endings(),
    )


def learnt(
    model: Model, pool: Samples, lessons: int, rate: float, chance: np.random.Generator
) -> tuple[Model, float]:
    """The model after learning samples drawn from the pool, and its mean error on them."""
    if not lessons:
        return model, 0.0
    batches = pool.take(chance.integers(len(pool), size=(lessons // _BATCH + 1, _BATCH)))
    desk, rows, error = allocate(_Desk), np.zeros(INPUTS, np.uint32), 0.0
    desk.model[:] = model
    model, gradient = desk.model, desk.gradient
    for batch in batches:
        error += _add_gradients(model[0], batch, rows, gradient)
        adam_step(model, gradient, np.float32(rate), _LIMITS)
    return model.copy(), error / batches.size


@compiled(_nrt=False)
def _add_gradients(parameters: Model, batch: Samples, rows: Any, gradient: Model) -> float:
    """Add the gradients of the samples' cross-entropy, and their errors. `rows` is scratch."""
    errors = 0.0
    for sample in batch:
        phase = phase_of(sample.men, sample.kings)
        rows[0], count = _UNIT_BIASES + phase, 1
        for kind, pieces in enumerate((sample.men, sample.kings)):
            while pieces:
                rows[count], count = 64 * kind + lowest_bit(pieces), count + 1
                pieces &= pieces - 1
        sums = _load(parameters[rows[0]])
        for row in rows[1:count]:
            sums = sums + _load(parameters[row])
        units, last = at_most(at_least(sums, 0), 1), _OUTPUT_WEIGHTS + phase
        output = total(units * units * _load(parameters[last]))
        score = material(sample.men, sample.kings) + UNIT_SCORE * output
        error = np.tanh(score / SCORE_SCALE) - sample.value
        errors += abs(error)

        store(gradient[last], _load(gradient[last]) + units * units * error)
        slopes = if_below(units, 1) * _load(parameters[last]) * (2 * error)
        for row in rows[:count]:
            store(gradient[row], _load(gradient[row]) + slopes)
    return errors

"""The network in floating point, and gradient descent on it."""

from typing import Annotated, Any

import numpy as np

from emulator.training.adam import Model, adam_step, rounded
from emulator.training.checkers.retrograde import computed_tablebase
from emulator.training.checkers.selfplay import SCORE_SCALE, Samples
from firmware_sim.games.checkers.engine.nnue import bucket_of, material
from firmware_sim.games.checkers.engine.weights import (
    FEATURES,
    HIDDEN_SIZE,
    OUTPUT_BUCKETS,
    UNIT_SCORE,
    Weights,
)
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.intrinsics import lowest_bit
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.jit.vectors import at_least, at_most, if_below, loader, store, total
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE

# The parameters are rows as wide as the layer. The inputs' rows come first.
_UNIT_BIASES, _OUTPUT_WEIGHTS, _ROWS = range(
    FEATURES, FEATURES + 3 * OUTPUT_BUCKETS, OUTPUT_BUCKETS
)
_BATCH = 2048
_LIMITS = np.where(np.arange(_ROWS) < _OUTPUT_WEIGHTS, 4, 1).astype(np.float32)
"""By row. 24 input weights and a bias still fit in the engine's 16 bits."""

_load = loader(HIDDEN_SIZE)


class _Workspace:
    """As a struct, its rows lie on cache lines."""

    model: Annotated[Array, np.float32, 3, _ROWS, HIDDEN_SIZE]
    gradient: Annotated[Array, np.float32, _ROWS, HIDDEN_SIZE]


def new_model(chance: np.random.Generator) -> Model:
    model = np.zeros((3, _ROWS, HIDDEN_SIZE), np.float32)
    model[0, :FEATURES] = chance.normal(0, 0.06, (FEATURES, HIDDEN_SIZE))
    model[0, _UNIT_BIASES:] = 0.1
    model[0, _OUTPUT_WEIGHTS:] = np.resize((-0.2, 0.2), HIDDEN_SIZE)
    return model


def quantised(model: Model) -> Weights:
    return Weights(
        rounded(model[0, :FEATURES], ACTIVATION_SCALE),
        rounded(model[0, _UNIT_BIASES:_OUTPUT_WEIGHTS], ACTIVATION_SCALE),
        rounded(model[0, _OUTPUT_WEIGHTS:], OUTPUT_SCALE),
        computed_tablebase(),
    )


def train(
    model: Model, pool: Samples, sample_count: int, rate: float, chance: np.random.Generator
) -> tuple[Model, float]:
    """The model after learning samples drawn from the pool, and its mean error on them."""
    if not sample_count:
        return model, 0.0
    batches = pool.take(chance.integers(len(pool), size=(sample_count // _BATCH + 1, _BATCH)))
    work, rows, error = allocate(_Workspace), np.zeros(FEATURES, np.uint32), 0.0
    work.model[:] = model
    model, gradient = work.model, work.gradient
    for batch in batches:
        error += _add_gradients(model[0], batch, rows, gradient)
        adam_step(model, gradient, np.float32(rate), _LIMITS)
    return model.copy(), error / batches.size


@compiled(allocates=False)
def _add_gradients(parameters: Model, batch: Samples, rows: Any, gradient: Model) -> float:
    """Add the gradients of the samples' cross-entropy, and their errors. `rows` is scratch."""
    errors = 0.0
    for sample in batch:
        bucket = bucket_of(sample.men, sample.kings)
        rows[0], count = _UNIT_BIASES + bucket, 1
        for kind, pieces in enumerate((sample.men, sample.kings)):
            while pieces:
                rows[count], count = 64 * kind + lowest_bit(pieces), count + 1
                pieces &= pieces - 1
        sums = _load(parameters[rows[0]])
        for row in rows[1:count]:
            sums = sums + _load(parameters[row])
        hidden, last = at_most(at_least(sums, 0), 1), _OUTPUT_WEIGHTS + bucket
        output = total(hidden * hidden * _load(parameters[last]))
        score = material(sample.men, sample.kings) + UNIT_SCORE * output
        error = np.tanh(score / SCORE_SCALE) - sample.value
        errors += abs(error)

        store(gradient[last], _load(gradient[last]) + hidden * hidden * error)
        gradients = if_below(hidden, 1) * _load(parameters[last]) * (2 * error)
        for row in rows[:count]:
            store(gradient[row], _load(gradient[row]) + gradients)
    return errors

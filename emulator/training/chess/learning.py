"""Gradient descent on the network, and its quantisation for play.

The features are factorised: each one's weights are the sum of its own, and of those that it shares
with the same piece and square in the other king buckets. So what is learnt with the king at home
carries over to where it seldom stands.
"""

import numpy as np

from emulator.training.adam import LEAST_GRADIENT, Model, adam_step, rounded, share_gradient
from emulator.training.chess.games import Samples
from emulator.training.chess.gradient import (
    OUTPUT_BIASES,
    OUTPUT_WEIGHTS,
    ROWS,
    SHARED_WEIGHTS,
    UNIT_BIASES,
    Workspace,
    add_gradients,
)
from firmware_sim.games.chess.engine.encoding import FEATURES
from firmware_sim.games.chess.engine.weights import (
    HIDDEN_SIZE,
    KING_BUCKETS,
    OUTPUT_BUCKETS,
    Weights,
)
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.structs import allocate
from firmware_sim.jit.vectors import loader, store
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE

_BATCH = 1024
_OWN_DECAY, _SHARED_DECAY = 0.1, 0.01

_LIMITS = np.where(np.arange(ROWS) < UNIT_BIASES, 1.9, 1).astype(np.float32)
"""32 sums of an own and a shared weight, and a bias, still fit in the engine's 16 bits."""

_load = loader(HIDDEN_SIZE)


def new_model(chance: np.random.Generator) -> Model:
    model = np.zeros((3, ROWS, HIDDEN_SIZE), np.float32)
    model[0, SHARED_WEIGHTS:UNIT_BIASES] = chance.normal(0, 0.03, (FEATURES, HIDDEN_SIZE))
    model[0, UNIT_BIASES] = 0.1
    signs = chance.choice((-0.15, 0.15), HIDDEN_SIZE)
    model[0, OUTPUT_WEIGHTS:] = [signs, -signs] * OUTPUT_BUCKETS
    return model


def quantised(model: Model) -> Weights:
    work = allocate(Workspace)
    _coalesce(model[0], work, 0.0)
    inputs, outputs = work.parameters[:SHARED_WEIGHTS], work.parameters[OUTPUT_WEIGHTS:]
    return Weights(
        rounded(inputs.reshape(KING_BUCKETS, FEATURES, HIDDEN_SIZE), ACTIVATION_SCALE),
        rounded(work.parameters[UNIT_BIASES], ACTIVATION_SCALE),
        rounded(outputs.reshape(OUTPUT_BUCKETS, 2, HIDDEN_SIZE), OUTPUT_SCALE),
        rounded(work.parameters[OUTPUT_BIASES, :OUTPUT_BUCKETS], OUTPUT_SCALE),
    )


def train(model: Model, samples: Samples, rate: float) -> tuple[Model, float]:
    """The model after these samples, and its mean error on them in pawns."""
    model, work = model.copy(), allocate(Workspace)
    for first in range(0, len(samples), _BATCH):
        _coalesce(model[0], work, rate)
        add_gradients(work, samples[first : first + _BATCH])
        _share_gradient(work)
        adam_step(model, work.gradient, np.float32(rate), _LIMITS)
    return model, float(work.error_sum / max(1, work.lines_seen) / MOVE_SCORE)


@compiled(allocates=False)
def _coalesce(parameters: Model, work: Workspace, rate: float) -> None:
    """Let the input weights decay, and add the shared ones to the own, into the workspace."""
    for feature in range(FEATURES):
        shared = _load(parameters[SHARED_WEIGHTS + feature]) * (1 - rate * _SHARED_DECAY)
        store(parameters[SHARED_WEIGHTS + feature], shared)
        for row in range(feature, SHARED_WEIGHTS, FEATURES):
            own = _load(parameters[row]) * (1 - rate * _OWN_DECAY)
            store(parameters[row], own)
            store(work.parameters[row], own + shared)
    for row in range(UNIT_BIASES, ROWS):
        store(work.parameters[row], _load(parameters[row]))


def _share_gradient(work: Workspace) -> None:
    share_gradient(work.gradient[:SHARED_WEIGHTS], work.gradient[SHARED_WEIGHTS:UNIT_BIASES])
    work.gradient[SHARED_WEIGHTS:] += LEAST_GRADIENT

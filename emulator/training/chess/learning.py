"""Gradient descent on the network, and its quantisation for play.

The features are factorised: each one's weights are the sum of its own, and of those that it shares
with the same piece on its rank, on its file and on its block of four squares. So what is learnt on
one square carries over to others, and a rare feature is no blank.
"""

import numpy as np

from emulator.training.adam import Model, adam_step, rounded
from emulator.training.chess.gradient import (
    OUTPUT_BIASES,
    OUTPUT_WEIGHTS,
    ROWS,
    UNIT_BIASES,
    Workspace,
    add_gradients,
)
from emulator.training.chess.samples import Samples
from firmware_sim.games.chess.engine.encoding import FEATURES
from firmware_sim.games.chess.engine.weights import HIDDEN_SIZE, OUTPUT_BUCKETS, Weights
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.structs import allocate
from firmware_sim.jit.vectors import at_least, at_most, loader, store
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE

_PIECE, _RANK, _FILE = np.unravel_index(np.arange(FEATURES), (12, 8, 8))
_GROUPS = np.stack([_RANK, 8 + _FILE, 16 + _RANK // 2 * 4 + _FILE // 2], axis=1)
_SHARED_ROWS = ROWS + 32 * _PIECE[:, None] + _GROUPS
_ALL_ROWS = ROWS + 32 * 12
_BATCH = 512

_DECAYS = np.repeat(
    np.array([0.6, 0, 0.06], np.float32), [FEATURES, ROWS - FEATURES, _ALL_ROWS - ROWS]
)
"""Weight decay. A feature's own weights fade faster than the shared ones."""

_LIMITS = np.ones(_ALL_ROWS, np.float32)
_TINY = 1e-8
_INPUT_LIMIT = 3
"""32 such weights and a bias still fit in the engine's 16 bits."""

_load = loader(HIDDEN_SIZE)


def new_model(chance: np.random.Generator) -> Model:
    model = np.zeros((3, _ALL_ROWS, HIDDEN_SIZE), np.float32)
    model[0, ROWS:] = chance.normal(0, 0.02, (_ALL_ROWS - ROWS, HIDDEN_SIZE))
    model[0, UNIT_BIASES] = 0.2
    signs = chance.choice((-0.2, 0.2), HIDDEN_SIZE)
    model[0, OUTPUT_WEIGHTS:ROWS] = [signs, -signs] * OUTPUT_BUCKETS
    return model


def quantised(model: Model) -> Weights:
    work = allocate(Workspace)
    _coalesce(model[0], work)
    parameters = work.parameters
    return Weights(
        rounded(parameters[:FEATURES], ACTIVATION_SCALE),
        rounded(parameters[UNIT_BIASES], ACTIVATION_SCALE),
        rounded(parameters[OUTPUT_WEIGHTS:].reshape(OUTPUT_BUCKETS, 2, HIDDEN_SIZE), OUTPUT_SCALE),
        rounded(parameters[OUTPUT_BIASES, :OUTPUT_BUCKETS], OUTPUT_SCALE),
    )


def train(model: Model, samples: Samples, rate: float) -> tuple[Model, float]:
    """The model after these samples, and its mean error on them in pawns."""
    model, work = model.copy(), allocate(Workspace)
    gradient = np.zeros_like(model[0])
    for first in range(0, len(samples), _BATCH):
        _coalesce(model[0], work)
        add_gradients(work, samples[first : first + _BATCH])
        _distribute_gradient(work, gradient)
        model[0] *= 1 - rate * _DECAYS[:, None]
        adam_step(model, gradient, np.float32(rate), _LIMITS)
    return model, float(work.error_sum / max(1, work.lines_seen) / MOVE_SCORE)


@compiled(allocates=False)
def _coalesce(parameters: Model, work: Workspace) -> None:
    """Add the shared weights to each feature's own, into the workspace's parameters."""
    for row in range(ROWS):
        weights = _load(parameters[row])
        if row < FEATURES:
            for shared in _SHARED_ROWS[row]:
                weights = weights + _load(parameters[shared])
        store(work.parameters[row], at_most(at_least(weights, -_INPUT_LIMIT), _INPUT_LIMIT))


@compiled(allocates=False)
def _distribute_gradient(work: Workspace, gradient: Model) -> None:
    """Pass the workspace's gradient to the own and the shared weights, and clear it."""
    for row in range(ROWS):
        # Never quite 0, or Adam's means would fade into denormal numbers, which are slow.
        gradients = _load(work.gradient[row]) + _TINY
        store(work.gradient[row], gradients * 0)
        store(gradient[row], gradients)
        if row < FEATURES:
            for shared in _SHARED_ROWS[row]:
                store(gradient[shared], _load(gradient[shared]) + gradients)

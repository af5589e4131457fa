"""Gradient descent on the network, and its rounding for play.

A placement's weights are learnt as the sum of its own, and of those that it shares with the same
piece on its rank, on its file and on its block of four squares. So what is learnt on one square
carries over to others, and a rare placement is no blank.
"""

import numpy as np

from emulator.training.adam import Model, adam_step, rounded
from emulator.training.chess.gradient import (
    OUTPUT_BIASES,
    OUTPUT_WEIGHTS,
    ROWS,
    UNIT_BIASES,
    Desk,
    add_gradients,
)
from emulator.training.chess.lessons import Lessons
from firmware_sim.games.chess.engine.codes import PLACEMENTS
from firmware_sim.games.chess.engine.weights import OUTPUT_SCALE, PHASES, UNIT_SCALE, UNITS, Weights
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.records import allocate
from firmware_sim.search.vectors import at_least, at_most, loader, store

_PIECE, _RANK, _FILE = np.unravel_index(np.arange(PLACEMENTS), (12, 8, 8))
_GROUPS = np.stack([_RANK, 8 + _FILE, 16 + _RANK // 2 * 4 + _FILE // 2], axis=1)
_SHARED_ROWS = ROWS + 32 * _PIECE[:, None] + _GROUPS
_ALL_ROWS = ROWS + 32 * 12
_BATCH = 512

_DECAYS = np.repeat(
    np.array([0.6, 0, 0.06], np.float32), [PLACEMENTS, ROWS - PLACEMENTS, _ALL_ROWS - ROWS]
)
"""A placement's own weights fade faster than the shared ones, so they keep only what is needed."""

_LIMITS = np.ones(_ALL_ROWS, np.float32)
_TINY = 1e-8
_INPUT_LIMIT = 3
"""32 such weights and a bias still fit in the engine's 16 bits."""

_load = loader(UNITS)


def new_model(chance: np.random.Generator) -> Model:
    model = np.zeros((3, _ALL_ROWS, UNITS), np.float32)
    model[0, ROWS:] = chance.normal(0, 0.02, (_ALL_ROWS - ROWS, UNITS))
    model[0, UNIT_BIASES] = 0.2
    signs = chance.choice((-0.2, 0.2), UNITS)
    model[0, OUTPUT_WEIGHTS:ROWS] = [signs, -signs] * PHASES
    return model


def quantised(model: Model) -> Weights:
    desk = allocate(Desk)
    _merge(model[0], desk)
    parameters = desk.parameters
    return Weights(
        rounded(parameters[:PLACEMENTS], UNIT_SCALE),
        rounded(parameters[UNIT_BIASES], UNIT_SCALE),
        rounded(parameters[OUTPUT_WEIGHTS:].reshape(PHASES, 2, UNITS), OUTPUT_SCALE),
        rounded(parameters[OUTPUT_BIASES, :PHASES], OUTPUT_SCALE),
    )


def learnt(model: Model, lessons: Lessons, rate: float) -> tuple[Model, float]:
    """The model after these lessons, and its mean error on them in pawns."""
    model, desk = model.copy(), allocate(Desk)
    gradient = np.zeros_like(model[0])
    for first in range(0, len(lessons), _BATCH):
        _merge(model[0], desk)
        add_gradients(desk, lessons[first : first + _BATCH])
        _share_out(desk, gradient)
        model[0] *= 1 - rate * _DECAYS[:, None]
        adam_step(model, gradient, np.float32(rate), _LIMITS)
    return model, float(desk.error_sum / max(1, desk.lines_seen) / MOVE_SCORE)


@compiled(_nrt=False)
def _merge(parameters: Model, desk: Desk) -> None:
    for row in range(ROWS):
        weights = _load(parameters[row])
        if row < PLACEMENTS:
            for shared in _SHARED_ROWS[row]:
                weights = weights + _load(parameters[shared])
        store(desk.parameters[row], at_most(at_least(weights, -_INPUT_LIMIT), _INPUT_LIMIT))


@compiled(_nrt=False)
def _share_out(desk: Desk, gradient: Model) -> None:
    """Also clears the desk's gradient."""
    for row in range(ROWS):
        # Never quite 0, or Adam's means would fade into the numbers that processors are slow at.
        slopes = _load(desk.gradient[row]) + _TINY
        store(desk.gradient[row], slopes * 0)
        store(gradient[row], slopes)
        if row < PLACEMENTS:
            for shared in _SHARED_ROWS[row]:
                store(gradient[shared], _load(gradient[shared]) + slopes)

"""Halma's samples and their TD(λ) labels, and gradient descent on a network for any board."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emulator.training.adam import Model, adam_step, rounded
from firmware_sim.games.halma.weights import Weights
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.structs import Array
from firmware_sim.jit.vectors import at_least, at_most, if_below, loader, store, total
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE

Samples: TypeAlias = NDArray[Any]

_LAMBDA = 0.7


def sample_type(input_type: type[np.generic], stones: int) -> np.dtype[Any]:
    """Leads are in moves. The network's output is added to `known`.

    Where stones are missing, the first input that the network does not have ends the list.
    """
    return np.dtype([("inputs", input_type, stones), ("known", np.float32), ("lead", np.float32)])


@compiled()
def label(game: Samples, is_on_policy: Any, lead: float, sign: int) -> None:
    """Blend the final lead back through the searches' scores, as TD(λ) does.

    `sign` is -1 if the samples are those of two sides in turn, and 1 if they are one side's.
    A search that saw the end has no score in moves, and passes on what came after it. What came
    after a random move says nothing about the position before it.
    """
    for ply in range(len(game) - 1, -1, -1):
        lead *= sign
        searched = game[ply].lead
        if not np.isnan(searched):
            lead = _LAMBDA * lead + (1 - _LAMBDA) * searched if is_on_policy[ply] else searched
        game[ply].lead = lead


# The parameters are rows as wide as the layer: one for each input, and then these.
_UNIT_BIASES, _OUTPUT_WEIGHTS, _OUTPUT_BIAS = -3, -2, -1
_BATCH = 1024
_LANES = 128
_load = loader(_LANES)

# In single precision, which doubles the lanes in the compiled loops.
_ZERO, _ONE = np.float32(0), np.float32(1)
_LEAST_IMPORTANCE = np.float32(0.05)


@dataclass(frozen=True, kw_only=True)
class Learner:
    mirrored: Array
    """By owner and square: the feature in the mirror image, which augments the samples."""
    stones: int
    hidden_size: int
    close_lead: float
    """A position with this lead counts half as much as a level one."""

    def new_model(self, chance: np.random.Generator) -> Model:
        inputs = self.mirrored.size
        model = np.zeros((3, inputs + 3, self.hidden_size), np.float32)
        model[0, :inputs] = chance.normal(
            0, 0.04 * (20 / self.stones) ** 0.5, (inputs, self.hidden_size)
        )
        model[0, _UNIT_BIASES] = 0.2
        model[0, _OUTPUT_WEIGHTS] = chance.choice((-0.4, 0.4), self.hidden_size)
        return model

    def quantised(self, model: Model) -> Weights:
        parameters = model[0]
        return Weights(
            rounded(parameters[:_UNIT_BIASES].reshape(*self.mirrored.shape, -1), ACTIVATION_SCALE),
            rounded(parameters[_UNIT_BIASES], ACTIVATION_SCALE),
            rounded(parameters[_OUTPUT_WEIGHTS], OUTPUT_SCALE),
            rounded(parameters[_OUTPUT_BIAS, 0], MOVE_SCORE),
        )

    def train(
        self,
        model: Model,
        pool: Samples,
        sample_count: int,
        rate: float,
        chance: np.random.Generator,
    ) -> tuple[Model, float]:
        """The model after learning samples drawn from the pool, and its mean error on them."""
        if not sample_count:
            return model, 0.0
        batches = pool.take(chance.integers(len(pool), size=(sample_count // _BATCH + 1, _BATCH)))
        # The weights of all stones and a bias must fit in the engines' 16 bits.
        limits = np.full(len(model[0]), min(4, 128 / (self.stones + 1)), np.float32)
        limits[_OUTPUT_WEIGHTS] = 1
        images = np.array([np.arange(self.mirrored.size), self.mirrored.ravel()], np.int64)
        model = model.copy()
        error = _descend(model, batches, images, limits, np.float32(rate), self.close_lead)
        return model, error


@compiled(fastmath=True)
def _descend(
    model: Model, batches: Samples, images: Array, limits: Model, rate: np.float32, close: float
) -> float:
    gradient, sums = np.zeros_like(model[0]), np.empty_like(model[0, 0])
    inputs = images.shape[1]
    rows = np.empty(len(batches[0, 0].inputs) + 1, np.int64)
    error = 0.0
    for batch in batches:
        for number, sample in enumerate(batch):
            count = 0
            while count < len(sample.inputs) and sample.inputs[count] < inputs:
                rows[count] = images[number % 2, sample.inputs[count]]
                count += 1
            rows[count] = inputs
            prediction = sample.known + _output(model[0], rows[: count + 1], sums)
            slope = min(max(prediction - sample.lead, -_ONE), _ONE)
            slope *= importance(sample.lead / close, prediction / close)
            _add_gradient(model[0], rows[: count + 1], sums, slope, gradient)
            error += abs(prediction - sample.lead)
        adam_step(model, gradient, rate, limits)
    return error / batches.size


@compiled(fastmath=True, allocates=False)
def _output(parameters: Model, rows: Array, sums: Model) -> Any:
    """The network's output. It leaves the hidden layer's sums in `sums`, raised to 0."""
    output = parameters[_OUTPUT_BIAS, 0]
    for first in range(0, len(sums), _LANES):
        lanes = _load(parameters[rows[0], first:])
        for row in rows[1:]:
            lanes = lanes + _load(parameters[row, first:])
        store(sums[first:], at_least(lanes, 0))
        active = at_most(at_least(lanes, 0), 1)
        output += total(active * active * _load(parameters[_OUTPUT_WEIGHTS, first:]))
    return output


@compiled(fastmath=True, allocates=False)
def _add_gradient(
    parameters: Model, rows: Array, sums: Model, slope: float, gradient: Model
) -> None:
    """Add the gradient of the Huber loss, given its slope at the output."""
    gradient[_OUTPUT_BIAS, 0] += slope
    for first in range(0, len(sums), _LANES):
        lanes, outputs = _load(sums[first:]), gradient[_OUTPUT_WEIGHTS, first:]
        active = at_most(lanes, 1)
        store(outputs, _load(outputs) + active * active * slope)
        rise = if_below(lanes, 1) * _load(parameters[_OUTPUT_WEIGHTS, first:]) * (2 * slope)
        for row in rows:
            store(gradient[row, first:], _load(gradient[row, first:]) + rise)


@compiled(fastmath=True, allocates=False)
def importance(lead: Any, prediction: Any) -> Any:
    """A sample's weight in the loss. Games are won in close positions, so those count most."""
    agreed_lead = min(abs(lead), abs(prediction)) if lead * prediction > 0 else _ZERO
    return _LEAST_IMPORTANCE + _ONE / (_ONE + agreed_lead * agreed_lead)

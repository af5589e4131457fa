"""Halma's samples and their TD(λ) labels, and gradient descent on a network for any board."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emulator.training.adam import Model, adam_step, rounded, share_gradient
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


# The parameters are rows as wide as the layer: one for each input, any shared ones, and then these.
_UNIT_BIASES, _OUTPUT_WEIGHTS, _OUTPUT_BIAS = -3, -2, -1
_LANES = 128
_load = loader(_LANES)

# In single precision, which doubles the lanes in the compiled loops.
_ZERO, _ONE = np.float32(0), np.float32(1)
_LEAST_IMPORTANCE = np.float32(0.05)
_OWN_DECAY = np.float32(0.01)


@dataclass(frozen=True, kw_only=True)
class Learner:
    mirrored: Array
    """In the shape of the input weights: each input's mirror image, which augments the samples."""
    stones: int
    hidden_size: int
    close_lead: float
    """A position with this lead counts half as much as a level one."""
    shared_rows: int = 0
    """The inputs of one stage, if there are several. They are then factorised: an input's weights
    are the sum of its own, and of those that it shares with the same stone in the other stages."""
    batch: int = 1024

    def new_model(self, chance: np.random.Generator) -> Model:
        inputs = self.mirrored.size
        model = np.zeros((3, inputs + self.shared_rows + 3, self.hidden_size), np.float32)
        drawn = model[0, inputs if self.shared_rows else 0 : _UNIT_BIASES]
        drawn[:] = chance.normal(0, 0.04 * (20 / self.stones) ** 0.5, drawn.shape)
        model[0, _UNIT_BIASES] = 0.2
        model[0, _OUTPUT_WEIGHTS] = chance.choice((-0.4, 0.4), self.hidden_size)
        return model

    def quantised(self, model: Model) -> Weights:
        parameters, inputs = np.empty_like(model[0]), self.mirrored.size
        _coalesce(model[0], inputs, parameters)
        return Weights(
            rounded(parameters[:inputs].reshape(*self.mirrored.shape, -1), ACTIVATION_SCALE),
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
        drawn = chance.integers(len(pool), size=(sample_count // self.batch + 1, self.batch))
        batches = pool.take(drawn)
        # Within a batch one stage is learnt after another, so that its weights stay in the cache.
        stages = batches["inputs"][..., 0] // (self.shared_rows or self.mirrored.size)
        orders = stages.argsort(kind="stable")
        # The weights of all stones and a bias must fit in the engines' 16 bits.
        limits = np.full(len(model[0]), min(4, 128 / (self.stones + 1)), np.float32)
        if self.shared_rows:
            limits[:_UNIT_BIASES] *= 0.75  # An own and a shared weight are added.
        limits[_OUTPUT_WEIGHTS] = 1
        images = np.array([np.arange(self.mirrored.size), self.mirrored.ravel()], np.int64)
        model = model.copy()
        error = _descend(model, batches, orders, images, limits, np.float32(rate), self.close_lead)
        return model, error


@compiled(fastmath=True)
def _descend(
    model: Model,
    batches: Samples,
    orders: Array,
    images: Array,
    limits: Model,
    rate: np.float32,
    close: float,
) -> float:
    gradient, sums = np.zeros_like(model[0]), np.empty_like(model[0, 0])
    parameters, inputs = np.empty_like(model[0]), images.shape[1]
    rows = np.empty(len(batches[0, 0].inputs) + 1, np.int64)
    error = 0.0
    for batch, order in zip(batches, orders):  # noqa: B905 (numba has no `strict`)
        _coalesce(model[0], inputs, parameters)
        for number in order:
            sample, count = batch[number], 0
            while count < len(sample.inputs) and sample.inputs[count] < inputs:
                rows[count] = images[number % 2, sample.inputs[count]]
                count += 1
            rows[count] = len(parameters) + _UNIT_BIASES
            prediction = sample.known + _output(parameters, rows[: count + 1], sums)
            slope = min(max(prediction - sample.lead, -_ONE), _ONE)
            slope *= importance(sample.lead / close, prediction / close)
            _add_gradient(parameters, rows[: count + 1], sums, slope, gradient)
            error += abs(prediction - sample.lead)
        if len(parameters[inputs:_UNIT_BIASES]):
            share_gradient(gradient[:inputs], gradient[inputs:_UNIT_BIASES])
            own_weights = model[0, :inputs]
            own_weights *= np.float32(1 - rate * _OWN_DECAY)
        adam_step(model, gradient, rate, limits)
    return error / batches.size


@compiled(fastmath=True, allocates=False)
def _coalesce(learnt: Model, inputs: int, parameters: Model) -> None:
    """Copy the parameters, and add the shared weights to each input's own."""
    shared = learnt[inputs:_UNIT_BIASES]
    for row in range(len(learnt)):
        for first in range(0, learnt.shape[1], _LANES):
            lanes = _load(learnt[row, first:])
            if row < inputs and len(shared):
                lanes = lanes + _load(shared[row % len(shared), first:])
            store(parameters[row, first:], lanes)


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

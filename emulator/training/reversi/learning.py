"""Ridge regression of the margins on the features, by stochastic gradient descent."""

from typing import Any

import numpy as np

from firmware_sim.games.reversi.engine.evaluation import FeatureExtractor, extract_features
from firmware_sim.games.reversi.engine.patterns import (
    FIRST_FEATURES,
    LANES,
    digits_by_rank,
    weight_numbers,
)
from firmware_sim.games.reversi.engine.weights import (
    CURVE_BITS,
    CURVES,
    TERM_UNIT,
    TERMS,
    Weights,
)
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.jit.vectors import loader, store, total
from firmware_sim.search.interface import MOVE_SCORE

_RIDGE = 15
"""So many positions' worth of evidence that each weight is 0."""
_DAMPING = 2_000
"""A weight that is met in more than one of so many positions takes smaller steps."""
_FREQUENCY_SAMPLES = 30_000
_WORST_MISS = np.float32(12)

_CURVES = np.array(CURVES / 2**CURVE_BITS, np.float32)
_by_term = loader(TERMS)


def new_model(chance: np.random.Generator) -> Array:
    """In discs, by weight number and curve."""
    return np.zeros((weight_numbers().max() + 1, TERMS), np.float32)


def quantised(model: Array) -> Weights:
    return Weights(np.ascontiguousarray(np.rint(model.T * (MOVE_SCORE / TERM_UNIT)), np.int16))


def train(
    model: Array, pool: Array, sample_count: int, rate: float, chance: np.random.Generator
) -> tuple[Array, float]:
    """The model after learning samples drawn from the pool, and its mean error on them."""
    if not sample_count:
        return model, 0.0
    extractor = allocate(FeatureExtractor)
    extractor.digits[:] = digits_by_rank()
    samples = pool.take(chance.integers(len(pool), size=sample_count))
    counted, counts = samples[:_FREQUENCY_SAMPLES], np.zeros(len(model), np.int64)
    _count_weights(extractor, weight_numbers(), counted, counts)
    steps = np.array(rate / np.sqrt(1 + _DAMPING * counts / len(counted)), np.float32)
    model = model * np.exp(-_RIDGE * sample_count / len(pool) * steps)[:, None]
    return model, _descend(
        extractor, weight_numbers(), samples, _CURVES, steps, model
    ) / sample_count


@compiled(allocates=False)
def _count_weights(
    extractor: FeatureExtractor, numbers: Array, samples: Any, counts: Array
) -> None:
    for sample in samples:
        extract_features(extractor, sample.own, sample.rival)
        for lane in range(LANES):
            counts[numbers[FIRST_FEATURES[lane] + extractor.numbers[lane]]] += 1


@compiled()
def _descend(
    extractor: FeatureExtractor,
    numbers: Array,
    samples: Any,
    curves: Array,
    steps: Array,
    model: Array,
) -> float:
    rows, error = np.zeros(LANES, np.uint32), 0.0
    for sample in samples:
        curve = _by_term(curves[extract_features(extractor, sample.own, sample.rival)])
        summed = curve * 0
        for lane in range(LANES):
            rows[lane] = numbers[FIRST_FEATURES[lane] + extractor.numbers[lane]]
            summed = summed + _by_term(model[rows[lane]])
        miss = sample.margin - total(summed * curve)
        error += abs(miss)
        pull = curve * max(-_WORST_MISS, min(miss, _WORST_MISS))
        for row in rows:
            store(model[row], _by_term(model[row]) + pull * steps[row])
    return error

"""The evaluation: material, plus the output of an NNUE. See `search.weights`."""

from typing import Annotated

import numpy as np

from firmware_sim.games.checkers.engine.moves import State
from firmware_sim.games.checkers.engine.weights import (
    FEATURES,
    HIDDEN_SIZE,
    KING_SCORE,
    OUTPUT_BUCKETS,
    PER_POINT,
    Weights,
)
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.structs import Array
from firmware_sim.jit.vectors import at_least, at_most, loader, multiply_pairs, store, total
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.weights import ACTIVATION_SCALE

_MOVERS = (1 << 32) - 1
_load = loader(HIDDEN_SIZE)


class Network:
    input_weights: Annotated[Array, np.int16, FEATURES, HIDDEN_SIZE]
    unit_biases: Annotated[Array, np.int16, OUTPUT_BUCKETS, HIDDEN_SIZE]
    output_weights: Annotated[Array, np.int16, OUTPUT_BUCKETS, HIDDEN_SIZE]
    accumulators: Annotated[Array, np.int16, 2, HIDDEN_SIZE]
    """Of the last position evaluated for each colour. The next differs in few features."""
    features: Annotated[Array, np.int64, 2, 2]
    """That position's men and kings."""


def install(network: Network, weights: Weights) -> None:
    network.input_weights[:] = weights.input_weights
    network.output_weights[:] = weights.output_weights
    network.unit_biases[:] = weights.unit_biases
    network.accumulators[:] = network.features[:] = 0


@inner(forceinline=True)
def _gapless(squares: int) -> int:
    return squares & 0xFF | squares >> 1 & 0xFF00 | squares >> 2 & 0xFF0000 | squares >> 27 << 24


@inner(forceinline=True)
def features_of(state: State) -> tuple[int, int]:
    """The men and the kings, each with the mover's in the lower half of the word."""
    pieces, crowns = _gapless(state[0]) | _gapless(state[1]) << 32, _gapless(state[2])
    kings = pieces & (crowns | crowns << 32)
    return pieces ^ kings, kings


@inner(forceinline=True)
def bucket_of(men: int, kings: int) -> int:
    return count_bits(men | kings) - 1 >> 2


@inner(forceinline=True)
def material(men: int, kings: int) -> int:
    more_men = 2 * count_bits(men & _MOVERS) - count_bits(men)
    more_kings = 2 * count_bits(kings & _MOVERS) - count_bits(kings)
    return MOVE_SCORE * more_men + KING_SCORE * more_kings


@inner()
def score_of(network: Network, state: State) -> int:
    """The static eval for the side to move."""
    features = features_of(state)
    bucket, colour = bucket_of(features[0], features[1]), state[3] & 1
    accumulators = _load(network.accumulators[colour])
    for kind in range(2):
        now = features[kind]
        changes, network.features[colour, kind] = now ^ network.features[colour, kind], now
        while changes:
            bit = lowest_bit(changes)
            changes &= changes - 1
            sign = 2 * (now >> bit & 1) - 1
            accumulators = accumulators + _load(network.input_weights[64 * kind + bit]) * sign
    store(network.accumulators[colour], accumulators)
    hidden = at_most(
        at_least(accumulators + _load(network.unit_biases[bucket]), 0), ACTIVATION_SCALE
    )
    # The square times the weight, in the order whose first product fits in 16 bits.
    output: int = total(multiply_pairs(hidden * _load(network.output_weights[bucket]), hidden))
    return material(features[0], features[1]) + (output + PER_POINT // 2) // PER_POINT

"""The learnt evaluation: material, and one layer of units that adds to it."""

from typing import Annotated

import numpy as np

from firmware_sim.games.checkers.engine.moves import State
from firmware_sim.games.checkers.engine.weights import (
    INPUTS,
    OUTPUT_SCALE,
    PHASES,
    UNIT_SCALE,
    UNIT_SCORE,
    UNITS,
    Weights,
)
from firmware_sim.search.compiling import inner
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.intrinsics import count_bits, lowest_bit
from firmware_sim.search.records import Array
from firmware_sim.search.vectors import at_least, at_most, loader, multiply_pairs, store, total

_KING_SCORE = 130
_MOVERS = (1 << 32) - 1
_PER_POINT = UNIT_SCALE**2 * OUTPUT_SCALE // UNIT_SCORE
_load = loader(UNITS)


class Network:
    input_weights: Annotated[Array, np.int16, INPUTS, UNITS]
    unit_biases: Annotated[Array, np.int16, PHASES, UNITS]
    output_weights: Annotated[Array, np.int16, PHASES, UNITS]
    sums: Annotated[Array, np.int16, 2, UNITS]
    """Of the last position evaluated for each colour. The next differs little."""
    inputs: Annotated[Array, np.int64, 2, 2]
    """That position's men and kings."""


def install(network: Network, weights: Weights) -> None:
    network.input_weights[:] = weights.input_weights
    network.output_weights[:] = weights.output_weights
    network.unit_biases[:] = weights.unit_biases
    network.sums[:] = network.inputs[:] = 0


@inner(forceinline=True)
def _gapless(squares: int) -> int:
    return squares & 0xFF | squares >> 1 & 0xFF00 | squares >> 2 & 0xFF0000 | squares >> 27 << 24


@inner(forceinline=True)
def inputs_of(state: State) -> tuple[int, int]:
    """The men and the kings, each with the mover's in the lower half of the word."""
    pieces, crowns = _gapless(state[0]) | _gapless(state[1]) << 32, _gapless(state[2])
    kings = pieces & (crowns | crowns << 32)
    return pieces ^ kings, kings


@inner(forceinline=True)
def phase_of(men: int, kings: int) -> int:
    return count_bits(men | kings) - 1 >> 2


@inner(forceinline=True)
def material(men: int, kings: int) -> int:
    more_men = 2 * count_bits(men & _MOVERS) - count_bits(men)
    more_kings = 2 * count_bits(kings & _MOVERS) - count_bits(kings)
    return MOVE_SCORE * more_men + _KING_SCORE * more_kings


@inner()
def score_of(network: Network, state: State) -> int:
    inputs = inputs_of(state)
    phase, colour = phase_of(inputs[0], inputs[1]), state[3] & 1
    sums = _load(network.sums[colour])
    for kind in range(2):
        now = inputs[kind]
        changes, network.inputs[colour, kind] = now ^ network.inputs[colour, kind], now
        while changes:
            bit = lowest_bit(changes)
            changes &= changes - 1
            sign = 2 * (now >> bit & 1) - 1
            sums = sums + _load(network.input_weights[64 * kind + bit]) * sign
    store(network.sums[colour], sums)
    units = at_most(at_least(sums + _load(network.unit_biases[phase]), 0), UNIT_SCALE)
    # The square times the weight, in the order whose first product fits in 16 bits.
    output: int = total(multiply_pairs(units * _load(network.output_weights[phase]), units))
    return material(inputs[0], inputs[1]) + (output + _PER_POINT // 2) // _PER_POINT

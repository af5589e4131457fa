"""The NNUE evaluation, with an accumulator for each side's perspective. See `search.weights`."""

from typing import Annotated

import numpy as np

from firmware_sim.games.chess.engine.board import Board, king_of, occupied, piece_on
from firmware_sim.games.chess.engine.encoding import FEATURES, KING, NO_FEATURE
from firmware_sim.games.chess.engine.weights import (
    BUCKETS,
    HIDDEN_SIZE,
    KING_BUCKETS,
    MASKS,
    OUTPUT_BUCKETS,
    Weights,
)
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.structs import Array
from firmware_sim.jit.vectors import at_least, at_most, loader, multiply_pairs, store, total
from firmware_sim.search.weights import ACTIVATION_SCALE

_BLOCK_SIZE = 64
"""The hidden layer is worked through in blocks of this many units, which fit in the registers."""

_BLOCKS = HIDDEN_SIZE // _BLOCK_SIZE
_LAYER = (_BLOCKS, _BLOCK_SIZE)
_load, _load_layer = loader(_BLOCK_SIZE), loader(HIDDEN_SIZE)


class Network:
    input_weights: Annotated[Array, np.int16, KING_BUCKETS, FEATURES + 1, *_LAYER]
    """By king bucket and feature. The rows for NO_FEATURE stay zero."""
    unit_biases: Annotated[Array, np.int16, *_LAYER]
    output_weights: Annotated[Array, np.int16, OUTPUT_BUCKETS, 2, *_LAYER]
    output_biases: Annotated[Array, np.int64, OUTPUT_BUCKETS]


class Accumulator:
    """The hidden layer's sums for one position, from each side's perspective."""

    by_side: Annotated[Array, np.int16, 2, *_LAYER]


def install(network: Network, weights: Weights) -> None:
    network.input_weights[:, :FEATURES] = weights.input_weights.reshape(-1, FEATURES, *_LAYER)
    network.unit_biases[:] = weights.unit_biases.reshape(_LAYER)
    network.output_weights[:] = weights.output_weights.reshape(OUTPUT_BUCKETS, 2, *_LAYER)
    network.output_biases[:] = weights.output_biases


@inner(forceinline=True)
def perspective(side: int, king: int) -> tuple[int, int]:
    """The king bucket of a side whose king stands here, and the mask for its features."""
    return BUCKETS[side & 1, king & 63] & KING_BUCKETS - 1, MASKS[side & 1, king & 63]


@inner(forceinline=True)
def bucket_of(men: int) -> int:
    """Which output layer serves a position with so many men."""
    return min(men - 1 >> 2, OUTPUT_BUCKETS - 1)


@inner(forceinline=True)
def _row(feature: int, mask: int) -> int:
    return min((feature ^ mask) & 1023, NO_FEATURE)


@inner()
def refresh(network: Network, board: Board, side: int, accumulator: Accumulator) -> None:
    """Compute one side's accumulator from all the pieces."""
    bucket, mask = perspective(side, king_of(board, side))
    lanes, men = _load_layer(network.unit_biases), occupied(board)
    while men:
        feature = 64 * piece_on(board, lowest_bit(men)) + lowest_bit(men)
        lanes = lanes + _load_layer(network.input_weights[bucket, (feature ^ mask) & 1023])
        men &= men - 1
    store(accumulator.by_side[side & 1], lanes)


@inner()
def update(network: Network, board: Board, before: Accumulator, accumulator: Accumulator) -> None:
    """Compute a board's accumulators from those before its last move.

    A king that changes its bucket or its wing changes all its side's features, so they are
    refreshed.
    """
    for side in range(2):
        bucket, mask = perspective(side, king_of(board, side))
        if board.left >> 6 == 2 * KING + side and perspective(side, board.left) != (bucket, mask):
            refresh(network, board, side, accumulator)
            continue
        weights = network.input_weights[bucket]
        left, reached = _row(board.left, mask), _row(board.reached, mask)
        removed, added = _row(board.removed, mask), _row(board.added, mask)
        for block in range(_BLOCKS):
            gained = _load(weights[reached, block]) + _load(weights[added, block])
            lost = _load(weights[left, block]) + _load(weights[removed, block])
            store(
                accumulator.by_side[side, block], _load(before.by_side[side, block]) + gained - lost
            )


@inner()
def output(network: Network, board: Board, accumulator: Accumulator) -> int:
    """The network's score for the side to move, which is added to its material."""
    bucket = bucket_of(count_bits(occupied(board))) & OUTPUT_BUCKETS - 1
    nothing = _load(network.input_weights[0, NO_FEATURE, 0])
    lanes = multiply_pairs(nothing, nothing)
    for whose in range(2):
        for block in range(_BLOCKS):
            hidden = _load(accumulator.by_side[(board.turn ^ whose) & 1, block])
            hidden = at_most(at_least(hidden, 0), ACTIVATION_SCALE)
            weighted = hidden * _load(network.output_weights[bucket, whose, block])
            lanes = lanes + multiply_pairs(weighted, hidden)
    result = total(lanes) // (ACTIVATION_SCALE * ACTIVATION_SCALE)
    return int(result + network.output_biases[bucket])

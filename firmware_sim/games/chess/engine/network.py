"""The learnt evaluation: one layer of sums for each side's view, kept up to date move by move."""

from typing import Annotated

import numpy as np

from firmware_sim.games.chess.engine.board import Board, king_of, occupied, piece_on
from firmware_sim.games.chess.engine.codes import KING, NOWHERE, PLACEMENTS
from firmware_sim.games.chess.engine.weights import PHASES, UNIT_SCALE, UNITS, Weights
from firmware_sim.search.compiling import inner
from firmware_sim.search.intrinsics import count_bits, lowest_bit
from firmware_sim.search.records import Array
from firmware_sim.search.vectors import at_least, at_most, loader, multiply_pairs, store, total

_BLOCK_UNITS = 64
"""The layer is worked through in blocks of this many units, which fit in the registers."""

_BLOCKS = UNITS // _BLOCK_UNITS
_LAYER = (_BLOCKS, _BLOCK_UNITS)
_load = loader(_BLOCK_UNITS)


class Network:
    input_weights: Annotated[Array, np.int16, PLACEMENTS + 1, *_LAYER]
    """The last row, for NOWHERE, stays zero."""
    unit_biases: Annotated[Array, np.int16, *_LAYER]
    output_weights: Annotated[Array, np.int16, PHASES, 2, *_LAYER]
    output_biases: Annotated[Array, np.int64, PHASES]


class Sums:
    by_side: Annotated[Array, np.int16, 2, *_LAYER]


def install(network: Network, weights: Weights) -> None:
    network.input_weights[:PLACEMENTS] = weights.input_weights.reshape(-1, *_LAYER)
    network.unit_biases[:] = weights.unit_biases.reshape(_LAYER)
    network.output_weights[:] = weights.output_weights.reshape(PHASES, 2, *_LAYER)
    network.output_biases[:] = weights.output_biases


@inner(forceinline=True)
def view_from(side: int, king: int) -> int:
    """Exclusive-or a placement with this, and the side is White with its king on files a to d."""
    return (64 + 56) * side + 7 * (king >> 2 & 1)


@inner(forceinline=True)
def phase_of(men: int) -> int:
    return min(men - 1 >> 2, PHASES - 1)


@inner(forceinline=True)
def _row(placement: int, view: int) -> int:
    return min((placement ^ view) & 1023, NOWHERE)


@inner()
def sum_afresh(network: Network, board: Board, side: int, sums: Sums) -> None:
    view = view_from(side, king_of(board, side))
    for block in range(_BLOCKS):
        lanes, men = _load(network.unit_biases[block]), occupied(board)
        while men:
            placement = 64 * piece_on(board, lowest_bit(men)) + lowest_bit(men)
            lanes = lanes + _load(network.input_weights[(placement ^ view) & 1023, block])
            men &= men - 1
        store(sums.by_side[side & 1, block], lanes)


@inner()
def update(network: Network, board: Board, before: Sums, sums: Sums) -> None:
    """Make the sums for a board from those before its last move."""
    weights = network.input_weights
    for side in range(2):
        if board.left >> 6 == 2 * KING + side and (board.left ^ board.reached) & 4:
            sum_afresh(network, board, side, sums)
            continue
        view = view_from(side, king_of(board, side))
        left, reached = _row(board.left, view), _row(board.reached, view)
        removed, added = _row(board.removed, view), _row(board.added, view)
        for block in range(_BLOCKS):
            gained = _load(weights[reached, block]) + _load(weights[added, block])
            lost = _load(weights[left, block]) + _load(weights[removed, block])
            store(sums.by_side[side, block], _load(before.by_side[side, block]) + gained - lost)


@inner()
def output(network: Network, board: Board, sums: Sums) -> int:
    """What the side to move has beyond its material."""
    phase = phase_of(count_bits(occupied(board))) & PHASES - 1
    nothing = _load(network.input_weights[NOWHERE, 0])
    lanes = multiply_pairs(nothing, nothing)
    for whose in range(2):
        for block in range(_BLOCKS):
            units = _load(sums.by_side[(board.turn ^ whose) & 1, block])
            units = at_most(at_least(units, 0), UNIT_SCALE)
            weighted = units * _load(network.output_weights[phase, whose, block])
            lanes = lanes + multiply_pairs(weighted, units)
    result = total(lanes) // (UNIT_SCALE * UNIT_SCALE)
    return int(result + network.output_biases[phase])

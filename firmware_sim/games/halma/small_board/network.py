"""The learnt evaluation: one layer of units, whose sums follow each move."""

import numpy as np

from firmware_sim.games.halma.layer import TO_SCORE, UNIT_SCALE, Weights
from firmware_sim.games.halma.small_board.geometry import STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import ends_of
from firmware_sim.games.halma.small_board.workspace import BLOCK_UNITS, BLOCKS, Workspace
from firmware_sim.search.compiling import compiled
from firmware_sim.search.intrinsics import lowest_bit
from firmware_sim.search.vectors import (
    Vector,
    at_least,
    at_most,
    loader,
    multiply_pairs,
    store,
    total,
)

_load = loader(BLOCK_UNITS)


def install(work: Workspace, weights: Weights) -> None:
    for name, values in weights._asdict().items():
        setattr(work, name, values.reshape(np.shape(getattr(work, name))))
    work.has_network = True


@compiled(_nrt=False)
def compute_sums(work: Workspace, own: Bitboard, rival: Bitboard) -> None:
    """Set the root's sums from nothing."""
    for view in range(2):
        for block in range(BLOCKS):
            sums = _load(work.unit_biases[block])
            for owner, stones in ((view, own), (1 - view, rival)):
                for _ in range(STONES):
                    sums = sums + _load(work.input_weights[owner, lowest_bit(stones), block])
                    stones &= stones - 1
            store(work.sums[0, view, block], sums)


@compiled(forceinline=True, _nrt=False)
def update_sums(work: Workspace, ply: int, move: int) -> None:
    """Set the next ply's sums from this one's. The two views change places."""
    origin, target = ends_of(move)
    for view in range(2):
        lost, gained = work.input_weights[view, origin], work.input_weights[view, target]
        for block in range(BLOCKS):
            sums = _load(work.sums[ply, view, block]) - _load(lost[block]) + _load(gained[block])
            store(work.sums[ply + 1, 1 - view, block], sums)


@compiled(forceinline=True, _nrt=False)
def lift(work: Workspace, ply: int, origin: int) -> None:
    """Take up a stone, so that `lead_on` can try it on each of its targets."""
    for block in range(BLOCKS):
        sums = _load(work.sums[ply, 1, block]) - _load(work.input_weights[1, origin, block])
        store(work.lifted_sums[block], sums)


@compiled(forceinline=True, _nrt=False)
def lead_on(work: Workspace, target: int) -> int:
    """The lead of the side that sets its lifted stone down here, its rival being next to move."""
    outputs = _block_outputs(work, target, 0)
    for block in range(1, BLOCKS):
        outputs = outputs + _block_outputs(work, target, block)
    rival_lead: int = (total(outputs) * TO_SCORE >> 32) + work.output_bias
    return -rival_lead


@compiled(inline="always")
def _block_outputs(work: Workspace, target: int, block: int) -> Vector:
    sums = _load(work.lifted_sums[block]) + _load(work.input_weights[1, target, block])
    active = at_most(at_least(sums, 0), UNIT_SCALE)
    # The square times the weight, in the order whose first product fits in 16 bits.
    return multiply_pairs(active * _load(work.output_weights[block]), active)

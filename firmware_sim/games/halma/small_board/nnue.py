"""The NNUE evaluation, with an accumulator for each side's perspective. See `search.weights`."""

import numpy as np

from firmware_sim.games.halma.small_board.geometry import STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import ends_of
from firmware_sim.games.halma.small_board.workspace import BLOCK_SIZE, BLOCKS, Workspace
from firmware_sim.games.halma.weights import TO_SCORE, Weights
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.intrinsics import lowest_bit
from firmware_sim.jit.vectors import (
    Vector,
    at_least,
    at_most,
    loader,
    multiply_pairs,
    store,
    total,
)
from firmware_sim.search.weights import ACTIVATION_SCALE

_load = loader(BLOCK_SIZE)


def install(work: Workspace, weights: Weights) -> None:
    for name, values in weights._asdict().items():
        setattr(work, name, values.reshape(np.shape(getattr(work, name))))
    work.has_network = True


@compiled(allocates=False)
def refresh_accumulators(work: Workspace, own: Bitboard, rival: Bitboard) -> None:
    """Compute the root's accumulators from all the stones."""
    for view in range(2):
        for block in range(BLOCKS):
            accumulators = _load(work.unit_biases[block])
            for owner, stones in ((view, own), (1 - view, rival)):
                for _ in range(STONES):
                    accumulators = accumulators + _load(
                        work.input_weights[owner, lowest_bit(stones), block]
                    )
                    stones &= stones - 1
            store(work.accumulators[0, view, block], accumulators)


@compiled(forceinline=True, allocates=False)
def update_accumulators(work: Workspace, ply: int, move: int) -> None:
    """Compute the next ply's accumulators from this one's. The two perspectives change places."""
    origin, target = ends_of(move)
    for view in range(2):
        lost, gained = work.input_weights[view, origin], work.input_weights[view, target]
        for block in range(BLOCKS):
            accumulators = (
                _load(work.accumulators[ply, view, block])
                - _load(lost[block])
                + _load(gained[block])
            )
            store(work.accumulators[ply + 1, 1 - view, block], accumulators)


@compiled(forceinline=True, allocates=False)
def lift(work: Workspace, ply: int, origin: int) -> None:
    """Subtract a stone from the accumulator, so that `lead_on` can try each of its targets."""
    for block in range(BLOCKS):
        accumulators = _load(work.accumulators[ply, 1, block]) - _load(
            work.input_weights[1, origin, block]
        )
        store(work.lifted_accumulator[block], accumulators)


@compiled(forceinline=True, allocates=False)
def lead_on(work: Workspace, target: int) -> int:
    """The lead of the side that sets its lifted stone down here, its rival being next to move."""
    outputs = _block_outputs(work, target, 0)
    for block in range(1, BLOCKS):
        outputs = outputs + _block_outputs(work, target, block)
    rival_lead: int = (total(outputs) * TO_SCORE >> 32) + work.output_bias
    return -rival_lead


@compiled(inline="always")
def _block_outputs(work: Workspace, target: int, block: int) -> Vector:
    accumulators = _load(work.lifted_accumulator[block]) + _load(
        work.input_weights[1, target, block]
    )
    active = at_most(at_least(accumulators, 0), ACTIVATION_SCALE)
    # The square times the weight, in the order whose first product fits in 16 bits.
    return multiply_pairs(active * _load(work.output_weights[block]), active)

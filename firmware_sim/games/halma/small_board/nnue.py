"""The NNUE evaluation, with an accumulator for each side's perspective. See `search.weights`."""

from firmware_sim.games.halma.small_board.geometry import STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import ends_of
from firmware_sim.games.halma.small_board.workspace import HIDDEN_SIZE, Workspace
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

_load = loader(HIDDEN_SIZE)


def install(work: Workspace, weights: Weights) -> None:
    for name, values in weights._asdict().items():
        setattr(work, name, values)
    work.has_network = True


@compiled(allocates=False)
def refresh_accumulators(work: Workspace, own: Bitboard, rival: Bitboard) -> None:
    """Compute the root's accumulators from all the stones."""
    for view in range(2):
        accumulator = _load(work.unit_biases)
        for owner, stones in ((view, own), (1 - view, rival)):
            for _ in range(STONES):
                accumulator = accumulator + _load(work.input_weights[owner, lowest_bit(stones)])
                stones &= stones - 1
        store(work.accumulators[0, view], accumulator)


@compiled(forceinline=True, allocates=False)
def update_accumulator(work: Workspace, ply: int, view: int, move: int) -> None:
    """Compute one of this ply's accumulators, given the move that led here."""
    origin, target = ends_of(move)
    weights = work.input_weights[1 - view]
    before = _load(work.accumulators[ply - 1, 1 - view])
    store(work.accumulators[ply, view], before - _load(weights[origin]) + _load(weights[target]))


@compiled(inline="always")
def lifted(work: Workspace, ply: int, origin: int) -> Vector:
    """The accumulator without one stone, so that `lead_on` can try each of its targets."""
    return _load(work.accumulators[ply, 1]) - _load(work.input_weights[1, origin])


@compiled(inline="always")
def lead_on(work: Workspace, accumulator: Vector, target: int) -> int:
    """The lead of the side that sets its lifted stone down here, its rival being next to move."""
    sums = accumulator + _load(work.input_weights[1, target])
    active = at_most(at_least(sums, 0), ACTIVATION_SCALE)
    # The square times the weight, in the order whose first product fits in 16 bits.
    output: int = total(multiply_pairs(active * _load(work.output_weights), active))
    return -(output * TO_SCORE >> 32) - work.output_bias

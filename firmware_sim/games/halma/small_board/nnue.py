"""The NNUE evaluation, with an accumulator for each side's perspective. See `search.weights`.

Each stage of the game has input weights of its own (input buckets). All the moves of a position are
evaluated with those of its stage, even a move that begins the next.
"""

from firmware_sim.games.halma.small_board.geometry import PROGRESS, STAGE, STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import ends_of
from firmware_sim.games.halma.small_board.workspace import HIDDEN_SIZE, Workspace
from firmware_sim.games.halma.weights import TO_SCORE, Weights
from firmware_sim.jit.compiling import compiled, typed
from firmware_sim.jit.intrinsics import lowest_bit
from firmware_sim.jit.structs import Array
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


@compiled(forceinline=True, allocates=False)
def progress_of(own: Bitboard, rival: Bitboard) -> int:
    progress = 0
    for _ in range(STONES):
        progress += PROGRESS[lowest_bit(own)] + PROGRESS[lowest_bit(rival)]
        own, rival = own & own - 1, rival & rival - 1
    return progress


@compiled(inline="always")
def weights_at(work: Workspace, ply: int) -> Array:
    """The input weights that evaluate this ply's moves, by owner and square."""
    weights: Array = work.input_weights[STAGE[work.progress[ply]]]
    return weights


@typed()
def refresh_accumulator(
    work: Workspace, own: Bitboard, rival: Bitboard, ply: int, view: int
) -> None:
    """Compute one of this ply's accumulators from all the stones."""
    accumulator, weights = _load(work.unit_biases), weights_at(work, ply)
    for _ in range(STONES):
        accumulator = accumulator + _load(weights[view, lowest_bit(own)])
        accumulator = accumulator + _load(weights[1 - view, lowest_bit(rival)])
        own, rival = own & own - 1, rival & rival - 1
    store(work.accumulators[ply, view], accumulator)


@compiled(forceinline=True, allocates=False)
def update_accumulator(
    work: Workspace, own: Bitboard, rival: Bitboard, ply: int, view: int
) -> None:
    """Compute one of this ply's accumulators, within a stage by the move that led here."""
    origin, target = ends_of(work.line[ply - 1])
    work.progress[ply] = work.progress[ply - 1] + PROGRESS[target] - PROGRESS[origin]
    if STAGE[work.progress[ply]] != STAGE[work.progress[ply - 1]]:
        refresh_accumulator(work, own, rival, ply, view)
        return
    weights = weights_at(work, ply)[1 - view]
    before = _load(work.accumulators[ply - 1, 1 - view])
    store(work.accumulators[ply, view], before - _load(weights[origin]) + _load(weights[target]))


@compiled(inline="always")
def lifted(work: Workspace, ply: int, origin_weights: Array) -> Vector:
    """The accumulator without one stone, so that `lead_on` can try each of its targets."""
    return _load(work.accumulators[ply, 1]) - _load(origin_weights)


@compiled(inline="always")
def lead_on(work: Workspace, accumulator: Vector, target_weights: Array) -> int:
    """The lead of the side that sets its lifted stone down here, its rival being next to move."""
    sums = accumulator + _load(target_weights)
    active = at_most(at_least(sums, 0), ACTIVATION_SCALE)
    # The square times the weight, in the order whose first product fits in 16 bits.
    output: int = total(multiply_pairs(active * _load(work.output_weights), active))
    return -(output * TO_SCORE >> 32) - work.output_bias

"""The evaluation: a side's lead, just after its move, over the mean of its rivals.

It is the difference in their costs, plus the output of an NNUE (see `search.weights`) with an
accumulator for each side's perspective.
"""

from typing import Annotated, Any

import numpy as np

from firmware_sim.games.halma.large_board.board import (
    Board,
    cost_after,
    make,
    side_cost,
    winner_after,
)
from firmware_sim.games.halma.large_board.grid import (
    CELL_BITS,
    CELL_MASK,
    CELLS,
    MAX_SIDES,
    MOVE_BITS,
    NOBODY,
    features_of,
    network_variant,
)
from firmware_sim.games.halma.large_board.moves import MAX_PLIES, MoveStack, find_targets
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.weights import TO_SCORE, Weights
from firmware_sim.jit.compiling import compiled, inner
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
from firmware_sim.search.interface import INFINITE, MOVE_SCORE, WIN_SCORE
from firmware_sim.search.weights import ACTIVATION_SCALE

HIDDEN_SIZE = 256

_MAX_FEATURES = 4 * 16 * 16
_load = loader(HIDDEN_SIZE)


class Network:
    # The vectors come first, so that none straddles two cache lines.
    input_weights: Annotated[Array, np.int16, _MAX_FEATURES, HIDDEN_SIZE]
    unit_biases: Annotated[Array, np.int16, HIDDEN_SIZE]
    output_weights: Annotated[Array, np.int16, HIDDEN_SIZE]
    accumulators: Annotated[Array, np.int16, MAX_PLIES + 1, MAX_SIDES, HIDDEN_SIZE]
    output_bias: int
    costs: Annotated[Array, np.int64, MAX_PLIES + 1, MAX_SIDES]
    features: Annotated[Array, np.uint16, MAX_SIDES, MAX_SIDES, CELLS]
    first_slots: Annotated[Array, np.int64, MAX_PLIES]
    """By ply: the stone that last had a cutoff. Like a killer move, it is tried first."""


def install(network: Network, rules: Halma, weights: Weights | None) -> None:
    """Load the weights. Without any, the costs alone decide."""
    network.features[:] = features_of(network_variant(rules), rules.sides)
    network.output_bias = -MOVE_SCORE // 2
    if weights:
        rows = weights.input_weights.reshape(-1, HIDDEN_SIZE)
        network.input_weights[: len(rows)] = rows
        network.unit_biases, network.output_weights = weights.unit_biases, weights.output_weights
        network.output_bias = int(weights.output_bias)


@inner()
def refresh_accumulators(board: Board, network: Network) -> None:
    """Compute the accumulators and costs of ply 0 from all the stones."""
    variant = board.variant
    for view in range(variant.sides):
        network.costs[0, view] = side_cost(board, view)
        accumulators = _load(network.unit_biases)
        for side in range(variant.sides):
            for slot in range(variant.stones_each):
                stone = network.features[view, side, board.stones[side, slot]]
                accumulators = accumulators + _load(network.input_weights[stone])
        store(network.accumulators[0, view], accumulators)


@inner()
def push_move(board: Board, network: Network, ply: int, move: int) -> None:
    """Make the move, and set the next ply's accumulators and costs. `unmake` takes it back."""
    origin, target = move >> CELL_BITS, move & CELL_MASK
    side = board.owner[origin]
    make(board, move)
    for view in range(board.variant.sides):
        lost = _load(network.input_weights[network.features[view, side, origin]])
        gained = _load(network.input_weights[network.features[view, side, target]])
        store(
            network.accumulators[ply + 1, view],
            _load(network.accumulators[ply, view]) - lost + gained,
        )
        network.costs[ply + 1, view] = network.costs[ply, view]
    network.costs[ply + 1, side] = side_cost(board, side)


@inner()
def rivals_cost(board: Board, network: Network, ply: int, side: int) -> int:
    """The mean cost of the side's rivals."""
    costs = -network.costs[ply, side]
    for each in range(board.variant.sides):
        costs += network.costs[ply, each]
    return int(costs // (board.variant.sides - 1))


@compiled(inline="always")
def _without(network: Network, ply: int, side: int, origin: int) -> Vector:
    lifted = network.input_weights[network.features[side, side, origin]]
    return _load(network.accumulators[ply, side]) - _load(lifted)


@compiled(inline="always")
def _output(network: Network, others: Vector, side: int, target: int) -> int:
    accumulators = others + _load(network.input_weights[network.features[side, side, target]])
    active = at_most(at_least(accumulators, 0), ACTIVATION_SCALE)
    # The square times the weight, in the order whose first product fits in 16 bits.
    outputs = multiply_pairs(active * _load(network.output_weights), active)
    return int((total(outputs) * TO_SCORE >> 32) + network.output_bias)


@inner(forceinline=True)
def _final_score(side: int, winner: int, ply: int) -> int:
    return WIN_SCORE - ply - 1 if winner == side else ply + 1 - WIN_SCORE


@inner(forceinline=True)
def score_at_root(board: Board, network: Network, side: int, move: int, to_beat: int) -> int:
    """A root move's static eval, after `side_cost` of its side. `to_beat` is the rivals' cost."""
    winner = winner_after(board, move)
    if winner != NOBODY:
        return _final_score(side, winner, 0)
    others = _without(network, 0, side, move >> CELL_BITS)
    return (
        to_beat - cost_after(board, side, move) + _output(network, others, side, move & CELL_MASK)
    )


@inner()
def score_moves(
    board: Board, network: Network, stack: MoveStack, start: int, ply: int, side: int, enough: int
) -> int:
    """Push the side's moves that are no retreat, as `score << MOVE_BITS | move`; return the end.

    The best comes first, and the list ends as soon as that scores `enough`.
    """
    variant, to_beat = board.variant, rivals_cost(board, network, ply, side)
    side_cost(board, side)
    end, best, slot = start, -INFINITE << MOVE_BITS, network.first_slots[ply]
    for _ in range(variant.stones_each):
        origin: Any = np.int64(board.stones[side, slot])
        free_to_roam, kept = variant.host[origin] != side, 0
        for index in range(find_targets(board, origin)):
            target = board.targets[kept] = board.targets[index]
            allowed = free_to_roam | (variant.host[target] == side)
            onwards = variant.along[side, target] <= variant.along[side, origin]
            kept += allowed & (onwards | (variant.cost[side, target] < variant.cost[side, origin]))
        others = _without(network, ply, side, origin)
        for index in range(kept):
            target = board.targets[index]
            move = origin << CELL_BITS | target
            winner = winner_after(board, move)
            if winner == NOBODY:
                lead = to_beat - cost_after(board, side, move)
                score = lead + _output(network, others, side, target)
            else:
                score = _final_score(side, winner, ply)
            stack.moves[end] = min(score << MOVE_BITS | move, best)
            best = max(score << MOVE_BITS | move, best)
            end += 1
        if best >> MOVE_BITS >= enough:
            network.first_slots[ply] = slot
            break
        slot = slot + 1 if slot + 1 < variant.stones_each else 0
    stack.moves[start] = best
    return end

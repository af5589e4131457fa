"""The learnt evaluation: a side's lead, just after its move, over the mean of its rivals.

It is the difference in their costs, plus what a network makes of all the stones. The network's
sums are kept for each side's view, and carried along the line of play.
"""

from typing import Annotated, Any

import numpy as np

from firmware_sim.games.halma.large_board.cost import appraise, cost_after
from firmware_sim.games.halma.large_board.field import Field, make, winner_after
from firmware_sim.games.halma.large_board.grid import (
    CELL_BITS,
    CELL_MASK,
    CELLS,
    MAX_SIDES,
    MOVE_BITS,
    NOBODY,
)
from firmware_sim.games.halma.large_board.moves import MAX_PLIES, MoveStack, find_targets
from firmware_sim.games.halma.large_board.views import full_table, inputs_of
from firmware_sim.games.halma.layer import TO_SCORE, UNIT_SCALE, Weights
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search.compiling import compiled, inner
from firmware_sim.search.interface import INFINITE, MOVE_SCORE, WIN_SCORE
from firmware_sim.search.records import Array
from firmware_sim.search.vectors import (
    Vector,
    at_least,
    at_most,
    loader,
    multiply_pairs,
    store,
    total,
)

UNITS = 256

_MAX_INPUTS = 4 * 16 * 16
_load = loader(UNITS)


class Network:
    # The vectors come first, so that none straddles two cache lines.
    input_weights: Annotated[Array, np.int16, _MAX_INPUTS, UNITS]
    unit_biases: Annotated[Array, np.int16, UNITS]
    output_weights: Annotated[Array, np.int16, UNITS]
    sums: Annotated[Array, np.int16, MAX_PLIES + 1, MAX_SIDES, UNITS]
    output_bias: int
    costs: Annotated[Array, np.int64, MAX_PLIES + 1, MAX_SIDES]
    inputs: Annotated[Array, np.uint16, MAX_SIDES, MAX_SIDES, CELLS]
    first_slots: Annotated[Array, np.int64, MAX_PLIES]
    """The stone that last had a good enough move at each ply. It is likely to have one again."""


def install(network: Network, rules: Halma, weights: Weights | None) -> None:
    """Without weights, the costs alone decide."""
    network.inputs[:] = inputs_of(full_table(rules), rules.sides)
    network.output_bias = -MOVE_SCORE // 2
    if weights:
        rows = weights.input_weights.reshape(-1, UNITS)
        network.input_weights[: len(rows)] = rows
        network.unit_biases, network.output_weights = weights.unit_biases, weights.output_weights
        network.output_bias = int(weights.output_bias)


@inner()
def take_stock(field: Field, network: Network) -> None:
    """Work out the sums and costs of ply 0 from nothing."""
    course = field.course
    for view in range(course.sides):
        network.costs[0, view] = appraise(field, view)
        sums = _load(network.unit_biases)
        for side in range(course.sides):
            for slot in range(course.stones_each):
                stone = network.inputs[view, side, field.stones[side, slot]]
                sums = sums + _load(network.input_weights[stone])
        store(network.sums[0, view], sums)


@inner()
def advance(field: Field, network: Network, ply: int, move: int) -> None:
    """Make the move, and set the next ply's sums and costs. `unmake` takes it back."""
    origin, target = move >> CELL_BITS, move & CELL_MASK
    side = field.owner[origin]
    make(field, move)
    for view in range(field.course.sides):
        lost = _load(network.input_weights[network.inputs[view, side, origin]])
        gained = _load(network.input_weights[network.inputs[view, side, target]])
        store(network.sums[ply + 1, view], _load(network.sums[ply, view]) - lost + gained)
        network.costs[ply + 1, view] = network.costs[ply, view]
    network.costs[ply + 1, side] = appraise(field, side)


@inner()
def rivals_cost(field: Field, network: Network, ply: int, side: int) -> int:
    """The mean of them."""
    costs = -network.costs[ply, side]
    for each in range(field.course.sides):
        costs += network.costs[ply, each]
    return int(costs // (field.course.sides - 1))


@compiled(inline="always")
def _without(network: Network, ply: int, side: int, origin: int) -> Vector:
    lifted = network.input_weights[network.inputs[side, side, origin]]
    return _load(network.sums[ply, side]) - _load(lifted)


@compiled(inline="always")
def _output(network: Network, others: Vector, side: int, target: int) -> int:
    sums = others + _load(network.input_weights[network.inputs[side, side, target]])
    active = at_most(at_least(sums, 0), UNIT_SCALE)
    # The square times the weight, in the order whose first product fits in 16 bits.
    outputs = multiply_pairs(active * _load(network.output_weights), active)
    return int((total(outputs) * TO_SCORE >> 32) + network.output_bias)


@inner(forceinline=True)
def _final_score(side: int, winner: int, ply: int) -> int:
    return WIN_SCORE - ply - 1 if winner == side else ply + 1 - WIN_SCORE


@inner(forceinline=True)
def score_at_root(field: Field, network: Network, side: int, move: int, to_beat: int) -> int:
    """The side must be the one last appraised. `to_beat` is its rivals' cost."""
    winner = winner_after(field, move)
    if winner != NOBODY:
        return _final_score(side, winner, 0)
    others = _without(network, 0, side, move >> CELL_BITS)
    return (
        to_beat - cost_after(field, side, move) + _output(network, others, side, move & CELL_MASK)
    )


@inner()
def score_moves(
    field: Field, network: Network, stack: MoveStack, start: int, ply: int, side: int, enough: int
) -> int:
    """Push the side's moves that are no retreat, as `score << MOVE_BITS | move`; return the end.

    The best comes first, and the list ends as soon as that scores `enough`.
    """
    course, to_beat = field.course, rivals_cost(field, network, ply, side)
    appraise(field, side)
    end, best, slot = start, -INFINITE << MOVE_BITS, network.first_slots[ply]
    for _ in range(course.stones_each):
        origin: Any = np.int64(field.stones[side, slot])
        free_to_roam, kept = course.host[origin] != side, 0
        for index in range(find_targets(field, origin)):
            target = field.targets[kept] = field.targets[index]
            allowed = free_to_roam | (course.host[target] == side)
            onwards = course.along[side, target] <= course.along[side, origin]
            kept += allowed & (onwards | (course.cost[side, target] < course.cost[side, origin]))
        others = _without(network, ply, side, origin)
        for index in range(kept):
            target = field.targets[index]
            move = origin << CELL_BITS | target
            winner = winner_after(field, move)
            if winner == NOBODY:
                lead = to_beat - cost_after(field, side, move)
                score = lead + _output(network, others, side, target)
            else:
                score = _final_score(side, winner, ply)
            stack.moves[end] = min(score << MOVE_BITS | move, best)
            best = max(score << MOVE_BITS | move, best)
            end += 1
        if best >> MOVE_BITS >= enough:
            network.first_slots[ply] = slot
            break
        slot = slot + 1 if slot + 1 < course.stones_each else 0
    stack.moves[start] = best
    return end

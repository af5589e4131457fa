"""Plays games with the engine's own search, and labels the position after each move."""

from dataclasses import replace
from typing import Any

import numpy as np

from emulator.training.halma.learning import Samples, label, sample_type
from firmware_sim.games.halma.large_board.beam_search import NO_PLAN, WON, Beam, plan
from firmware_sim.games.halma.large_board.board import (
    Encoder,
    cost_after,
    make,
    recount,
    side_cost,
    winner_after,
)
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK, NOBODY, network_variant
from firmware_sim.games.halma.large_board.rollouts import run_rollouts
from firmware_sim.games.halma.large_board.two_player import search_root
from firmware_sim.games.halma.large_board.workspace import Workspace, list_root_moves, new_workspace
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.games.halma.weights import Weights
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.structs import allocate
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE

_MAX_ROUNDS = 120
_MAX_DEPTH = 20
_TABLE_ENTRIES = 1 << 12
_NO_INPUT = np.iinfo(np.uint16).max

_OPENING_ROUNDS = 3
_RANDOM_IN_OPENING = 0.5
_RANDOM_LATER = 0.03
_CLUMSY_SHARE = 0.1
"""Of the games have a side that plays as a beginner does, for half of its moves."""
_CLUMSY_NOISE = 2 * MOVE_SCORE
_RANDOM_NOISE = 100 * MOVE_SCORE
_FOR_PLACES_SHARE = 0.08

_PATIENCE = 3
"""After this many moves without progress a side is hurried on, and after twice that it is stuck."""

_BEAM_WIDTH = 6
_WORTH_OF_WINNING = 0.5

_search_root = compiled(allocates=False)(search_root)


def sample_for(table: Halma) -> np.dtype[Any]:
    return sample_type(np.uint16, len(table.start().pieces))


def play_games(table: Halma, weights: Weights | None, games: int, nodes: int, seed: int) -> Samples:
    """Each search deepens until it has used `nodes`. The seed also decides who is at the table."""
    rules = _seating(table, np.random.default_rng(seed))
    work = new_workspace(rules, weights)
    work.tt.mask = _TABLE_ENTRIES - 1
    work.budget.node_limit = work.budget.next_poll = 1 << 60
    Encoder(rules).set_up(work.board, rules.start())
    samples = np.empty(games * _MAX_ROUNDS * len(rules.sides), sample_for(table))
    return samples[: _play_games(work, allocate(Beam), games, nodes, seed, samples)].copy()


def _seating(table: Halma, chance: np.random.Generator) -> Halma:
    """A variant that the table's network plays, perhaps with sides gone as in play for places."""
    variants = [rules for rules in VARIANTS.values() if network_variant(rules) is table] + [table]
    rules = variants[chance.integers(len(variants))]
    if len(rules.sides) > 2 and chance.random() < _FOR_PLACES_SHARE:
        staying = np.sort(
            chance.permutation(len(rules.sides))[: chance.integers(2, len(rules.sides))]
        )
        sides = [rules.sides[seat] for seat in staying]
        return replace(rules, homes={side: rules.homes[side] for side in sides})
    return rules


@compiled()
def _play_games(
    work: Workspace, beam: Beam, games: int, nodes: int, seed: int, samples: Any
) -> int:
    np.random.seed(seed)
    board, count = work.board, 0
    homes = board.stones.copy()
    for _ in range(games):
        for side in range(board.variant.sides):
            for slot in range(board.variant.stones_each):
                board.stones[side, slot] = homes[side, slot]
        recount(board)
        count += _play_game(work, beam, nodes, samples[count:])
    return count


@compiled()
def _play_game(work: Workspace, beam: Beam, nodes: int, samples: Any) -> int:
    """Fill the first samples with one game's positions, and return their number."""
    board, sides = work.board, work.board.variant.sides
    # A move is judged by the next search of its own side, or of its only rival.
    stride, sign = (1, -1) if sides == 2 else (sides, 1)
    opener = np.random.randint(sides)
    beginner = np.random.randint(sides) if np.random.random() < _CLUMSY_SHARE else NOBODY
    is_on_policy = np.ones(_MAX_ROUNDS * sides, np.bool_)
    nearest, idle = np.full(sides, 1 << 30), np.zeros(sides, np.int64)
    plies, winner = 0, NOBODY
    while plies < _MAX_ROUNDS * sides and winner == NOBODY:
        side = (opener + plies) % sides
        list_root_moves(board, work.network, work.stack, work.root, side)
        if idle[side] > 2 * _PATIENCE or not work.root.count:
            break
        move = _search(work, nodes)
        is_decided = abs(work.score) > DECISIVE
        if plies >= stride and not is_decided:
            samples[plies - stride].lead = sign * work.score / MOVE_SCORE

        chance = _RANDOM_IN_OPENING if plies < _OPENING_ROUNDS * sides else _RANDOM_LATER
        if work.score < -DECISIVE or idle[side] >= _PATIENCE:
            move = _greedy(work, 1)
        elif not is_decided and np.random.random() < (0.5 if side == beginner else chance):
            move = _greedy(work, _CLUMSY_NOISE if side == beginner else _RANDOM_NOISE)
            is_on_policy[max(0, plies - stride)] = False

        winner = winner_after(board, move)
        make(board, move)
        _describe(work, side, samples[plies])
        idle[side] = 0 if board.square_cost_sum[side] < nearest[side] else idle[side] + 1
        nearest[side] = min(nearest[side], board.square_cost_sum[side])
        plies += 1

    finishes = np.zeros(sides)
    for later in range(sides):
        side = (opener + plies + later) % sides
        moves = -_WORTH_OF_WINNING if side == winner else _moves_to_finish(work, beam, side)
        finishes[side] = moves + later / sides
    for back in range(1, min(stride, plies) + 1):
        last = plies - back
        own = finishes[(opener + last) % sides]
        lead = (finishes.sum() - own) / (sides - 1) - own
        chain = slice(last % stride, plies, stride)
        label(samples[chain], is_on_policy[chain], sign * lead, sign)
    return plies


@compiled(allocates=False)
def _search(work: Workspace, nodes: int) -> int:
    work.budget.nodes = 0
    for depth in range(1, _MAX_DEPTH):
        if work.board.variant.sides == 2:
            _search_root(work, depth)
        else:
            run_rollouts(work, depth)
        if work.budget.nodes >= nodes or abs(work.score) > DECISIVE:
            break
    return int(work.pv.moves[0, 0])


@compiled(allocates=False)
def _greedy(work: Workspace, noise: int) -> int:
    """The cheapest move, give or take the noise, which does not make a retreat any likelier."""
    board, root = work.board, work.root
    along = board.variant.along[root.side]
    side_cost(board, root.side)
    best, lowest = 0, 1 << 30
    for index in range(root.count):
        move = root.moves[index]
        cost = cost_after(board, root.side, move)
        if along[move & CELL_MASK] <= along[move >> CELL_BITS]:
            cost -= np.random.randint(noise)
        if cost < lowest:
            best, lowest = move, cost
    return best


@compiled(allocates=False)
def _describe(work: Workspace, view: int, sample: Any) -> None:
    """Fill a sample with the position's features and costs, from one side's perspective."""
    board, variant = work.board, work.board.variant
    count = costs = 0
    for side in range(variant.sides):
        costs += side_cost(board, side) * (1 - variant.sides if side == view else 1)
        for slot in range(variant.stones_each):
            sample.inputs[count] = work.network.features[view, side, board.stones[side, slot]]
            count += 1
    for missing in range(count, len(sample.inputs)):
        sample.inputs[missing] = _NO_INPUT
    sample.known, sample.lead = costs / (variant.sides - 1) / MOVE_SCORE, np.nan


@compiled(allocates=False)
def _moves_to_finish(work: Workspace, beam: Beam, side: int) -> int:
    """While the rivals stand still. If they are in the way, its cost gives a generous guess."""
    list_root_moves(work.board, work.network, work.stack, work.root, side)
    prediction = 4 + 3 * side_cost(work.board, side) // (2 * MOVE_SCORE)
    beam.undisturbed, beam.best_value = True, NO_PLAN
    plan(work.board, beam, work.stack, work.budget, work.root, _BEAM_WIDTH, prediction)
    return min(prediction, (beam.best_value - WON) // MOVE_SCORE)

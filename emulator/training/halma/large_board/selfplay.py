"""Plays games with the engine's own search, and labels the position after each move."""

from dataclasses import replace
from typing import Any

import numpy as np

from emulator.training.halma.samples import Samples, label, sample_type
from firmware_sim.games.halma.large_board.choices import list_choices
from firmware_sim.games.halma.large_board.cost import appraise, cost_after
from firmware_sim.games.halma.large_board.crowd import hold_trial
from firmware_sim.games.halma.large_board.duel import deepen
from firmware_sim.games.halma.large_board.field import make, recount, winner_after
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK, NOBODY
from firmware_sim.games.halma.large_board.race import NO_PLAN, WON, Race, plan
from firmware_sim.games.halma.large_board.translation import Translator
from firmware_sim.games.halma.large_board.views import full_table
from firmware_sim.games.halma.large_board.workspace import Workspace, new_workspace
from firmware_sim.games.halma.layer import Weights
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE
from firmware_sim.search.records import allocate

_MAX_ROUNDS = 120
_MAX_DEPTH = 20
_TABLE_ENTRIES = 1 << 12
_NO_INPUT = np.iinfo(np.uint16).max

_OPENING_ROUNDS = 3
_RANDOM_IN_OPENING = 0.5
_RANDOM_LATER = 0.03
_CLUMSY_SHARE = 0.1
"""Of the games have a side that plays as a beginner does, for half of its moves."""
_CLUMSY_WHIM = 2 * MOVE_SCORE
_RANDOM_WHIM = 100 * MOVE_SCORE
_FOR_PLACES_SHARE = 0.08

_PATIENCE = 3
"""After this many moves without progress a side is hurried on, and after twice that it is stuck."""

_BEAM_WIDTH = 6
_WORTH_OF_WINNING = 0.5

_deepen = compiled(_nrt=False)(deepen)


def sample_for(table: Halma) -> np.dtype[Any]:
    return sample_type(np.uint16, len(table.start().pieces))


def play_games(table: Halma, weights: Weights | None, games: int, nodes: int, seed: int) -> Samples:
    """Each search deepens until it has used `nodes`. The seed also decides who is at the table."""
    rules = _seating(table, np.random.default_rng(seed))
    work = new_workspace(rules, weights)
    work.table.mask = _TABLE_ENTRIES - 1
    work.budget.node_limit = work.budget.next_poll = 1 << 60
    Translator(rules).set_up(work.field, rules.start())
    samples = np.empty(games * _MAX_ROUNDS * len(rules.sides), sample_for(table))
    return samples[: _play_games(work, allocate(Race), games, nodes, seed, samples)].copy()


def _seating(table: Halma, chance: np.random.Generator) -> Halma:
    """A variant that the table's network plays, perhaps with sides gone as in play for places."""
    variants = [rules for rules in VARIANTS.values() if full_table(rules) is table] + [table]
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
    work: Workspace, race: Race, games: int, nodes: int, seed: int, samples: Any
) -> int:
    np.random.seed(seed)
    field, count = work.field, 0
    homes = field.stones.copy()
    for _ in range(games):
        for side in range(field.course.sides):
            for slot in range(field.course.stones_each):
                field.stones[side, slot] = homes[side, slot]
        recount(field)
        count += _play_game(work, race, nodes, samples[count:])
    return count


@compiled()
def _play_game(work: Workspace, race: Race, nodes: int, samples: Any) -> int:
    """Fill the first samples with one game's positions, and return their number."""
    field, sides = work.field, work.field.course.sides
    # A move is judged by the next search of its own side, or of its only rival.
    stride, sign = (1, -1) if sides == 2 else (sides, 1)
    opener = np.random.randint(sides)
    beginner = np.random.randint(sides) if np.random.random() < _CLUMSY_SHARE else NOBODY
    on_course = np.ones(_MAX_ROUNDS * sides, np.bool_)
    nearest, idle = np.full(sides, 1 << 30), np.zeros(sides, np.int64)
    plies, winner = 0, NOBODY
    while plies < _MAX_ROUNDS * sides and winner == NOBODY:
        side = (opener + plies) % sides
        list_choices(field, work.network, work.stack, work.choices, side)
        if idle[side] > 2 * _PATIENCE or not work.choices.count:
            break
        move = _search(work, nodes)
        is_decided = abs(work.score) > DECISIVE
        if plies >= stride and not is_decided:
            samples[plies - stride].lead = sign * work.score / MOVE_SCORE

        chance = _RANDOM_IN_OPENING if plies < _OPENING_ROUNDS * sides else _RANDOM_LATER
        if work.score < -DECISIVE or idle[side] >= _PATIENCE:
            move = _greedy(work, 1)
        elif not is_decided and np.random.random() < (0.5 if side == beginner else chance):
            move = _greedy(work, _CLUMSY_WHIM if side == beginner else _RANDOM_WHIM)
            on_course[max(0, plies - stride)] = False

        winner = winner_after(field, move)
        make(field, move)
        _describe(work, side, samples[plies])
        idle[side] = 0 if field.travel[side] < nearest[side] else idle[side] + 1
        nearest[side] = min(nearest[side], field.travel[side])
        plies += 1

    finishes = np.zeros(sides)
    for later in range(sides):
        side = (opener + plies + later) % sides
        moves = -_WORTH_OF_WINNING if side == winner else _moves_to_finish(work, race, side)
        finishes[side] = moves + later / sides
    for back in range(1, min(stride, plies) + 1):
        last = plies - back
        own = finishes[(opener + last) % sides]
        lead = (finishes.sum() - own) / (sides - 1) - own
        chain = slice(last % stride, plies, stride)
        label(samples[chain], on_course[chain], sign * lead, sign)
    return plies


@compiled(_nrt=False)
def _search(work: Workspace, nodes: int) -> int:
    work.budget.nodes = 0
    for depth in range(1, _MAX_DEPTH):
        if work.field.course.sides == 2:
            _deepen(work, depth)
        else:
            hold_trial(work, depth)
        if work.budget.nodes >= nodes or abs(work.score) > DECISIVE:
            break
    return int(work.lines.moves[0, 0])


@compiled(_nrt=False)
def _greedy(work: Workspace, whim: int) -> int:
    """The cheapest move, give or take the whim, which does not make a retreat any likelier."""
    field, choices = work.field, work.choices
    along = field.course.along[choices.side]
    appraise(field, choices.side)
    best, lowest = 0, 1 << 30
    for index in range(choices.count):
        move = choices.moves[index]
        cost = cost_after(field, choices.side, move)
        if along[move & CELL_MASK] <= along[move >> CELL_BITS]:
            cost -= np.random.randint(whim)
        if cost < lowest:
            best, lowest = move, cost
    return best


@compiled(_nrt=False)
def _describe(work: Workspace, view: int, sample: Any) -> None:
    field, course = work.field, work.field.course
    count = costs = 0
    for side in range(course.sides):
        costs += appraise(field, side) * (1 - course.sides if side == view else 1)
        for slot in range(course.stones_each):
            sample.inputs[count] = work.network.inputs[view, side, field.stones[side, slot]]
            count += 1
    for missing in range(count, len(sample.inputs)):
        sample.inputs[missing] = _NO_INPUT
    sample.known, sample.lead = costs / (course.sides - 1) / MOVE_SCORE, np.nan


@compiled(_nrt=False)
def _moves_to_finish(work: Workspace, race: Race, side: int) -> int:
    """While the rivals stand still. If they are in the way, its cost gives a generous guess."""
    list_choices(work.field, work.network, work.stack, work.choices, side)
    guess = 4 + 3 * appraise(work.field, side) // (2 * MOVE_SCORE)
    race.undisturbed, race.best_value = True, NO_PLAN
    plan(work.field, race, work.stack, work.budget, work.choices, _BEAM_WIDTH, guess)
    return min(guess, (race.best_value - WON) // MOVE_SCORE)

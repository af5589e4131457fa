"""The learnt evaluation, held to plain arithmetic and to the board's symmetries."""

import numpy as np
import pytest

from firmware_sim.games.halma.large_board.grid import (
    cell_at,
    features_of,
    mirrored_features,
    network_variant,
)
from firmware_sim.games.halma.weights import shipped_weights
from firmware_sim.search.interface import MOVE_SCORE, Limits, Stop
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE
from tests.games.halma.large_board.support import LARGE, engine_for, play_out, variant, winner
from tests.support import ROOT


def inputs(rules, position, viewer):
    numbers = features_of(network_variant(rules), rules.sides)[rules.sides.index(viewer)]
    return sorted(
        int(numbers[rules.sides.index(stone.side), cell_at(rules.board.points[square])])
        for square, stone in position.pieces.items()
    )


def plain_output(rules, position, viewer):
    weights = shipped_weights(network_variant(rules).name)
    rows = weights.input_weights.reshape(-1, len(weights.unit_biases)).astype(float)
    sums = rows[inputs(rules, position, viewer)].sum(axis=0) + weights.unit_biases
    output = np.clip(sums / ACTIVATION_SCALE, 0, 1) ** 2 @ weights.output_weights / OUTPUT_SCALE
    return output * MOVE_SCORE + weights.output_bias


@pytest.mark.parametrize("name", ["classic2", "classic4", "star2", "star3", "star6"])
def test_every_side_sees_the_same_start_and_so_does_a_mirror(name):
    rules = variant(name)
    first, *others = (inputs(rules, rules.start(), side) for side in rules.sides)
    assert all(other == first for other in others)
    mirror = mirrored_features(rules).ravel()
    assert sorted(mirror[first]) == first
    assert (mirror != np.arange(mirror.size)).mean() > 0.9


@pytest.mark.parametrize("name", LARGE)
def test_a_move_scores_the_costs_plus_what_the_weights_make_of_its_position(name):
    rules = variant(name)
    position = play_out(rules, rules.start(), dict.fromkeys(rules.sides, 2), rounds=10)[-2]
    learnt, handmade = engine_for(rules), engine_for(rules).baselines()["handmade"]()
    for move in list(rules.legal_moves(position))[::9]:
        limits = Limits(depth=1, moves=frozenset([move]))
        score, costs = (
            next(one.search([position], limits, Stop())).score for one in (learnt, handmade)
        )
        expected = plain_output(rules, rules.play(position, move), position.turn)
        assert score - (costs + MOVE_SCORE // 2) == pytest.approx(expected, abs=2)


@pytest.mark.parametrize("name", ["classic2", "star2"])
def test_the_sums_that_a_search_carries_are_those_of_its_last_position(name):
    rules = variant(name)
    history = play_out(rules, rules.start(), dict.fromkeys(rules.sides, 2), rounds=10)
    engine_for(rules).forget()
    *_, deep = engine_for(rules).search(history[-1:], Limits(depth=5), Stop())
    assert len(deep.line) >= 3
    for move in deep.line[:-1]:
        history.append(rules.play(history[-1], move))
    last = Limits(depth=1, moves=frozenset(deep.line[-1:]))
    (afresh,) = engine_for(rules).search(history[-1:], last, Stop())
    assert afresh.score == deep.score * (-1) ** (len(deep.line) - 1)


@pytest.mark.parametrize("name", ["classic2", "classic4", "star2", "star3", "star6"])
def test_the_network_beats_the_costs_alone(name):
    rules = variant(name)
    learnt, handmade = engine_for(rules), engine_for(rules).baselines()["handmade"]()
    history, side = [rules.start()], rules.sides[-1]
    while not rules.outcome(history[-1]):
        engine = learnt if history[-1].turn is side else handmade
        *_, move = engine.play(history[-32:], 5, 1, Stop())
        history.append(rules.play(history[-1], move))
    assert winner(rules, history) is side


def test_play_for_places_goes_on_with_the_same_network():
    rules = variant("star5").without(variant("star5").sides[1])
    assert winner(rules, play_out(rules, rules.start(), dict.fromkeys(rules.sides, 4), rounds=60))


def test_all_weights_of_halma_stay_under_six_megabytes():
    sizes = [file.stat().st_size for file in (ROOT / "firmware_sim/games/halma").rglob("*.npz")]
    assert 1_000 < min(sizes) < sum(sizes) < 6_000_000

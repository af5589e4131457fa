"""The command that makes the weights and tables. The docs' tests run the whole of it."""

import numpy as np
import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.games.checkers.engine.weights import shipped_weights


@pytest.fixture(scope="module")
def rounds():
    load_engine(rules_named("checkers"))  # So that the search comes from the cache.
    from emulator.training.checkers.trainer import SELF_PLAY

    return SELF_PLAY


def test_the_shipped_tables_are_the_computed_ones(rounds):
    model = rounds.new_model(np.random.default_rng(1))
    assert np.array_equal(rounds.weights_of(model).endings, shipped_weights().endings)


def test_learning_carries_over_to_unseen_games(rounds):
    seen, unseen = (rounds.play_games(shipped_weights(), 300, 1, seed) for seed in (1, 2))
    chance = np.random.default_rng(1)
    ignorant = rounds.new_model(chance)
    taught, _ = rounds.train(ignorant, seen, 100_000, 2e-3, chance)
    errors = [rounds.train(model, unseen, 10_000, 0.0, chance)[1] for model in (ignorant, taught)]
    assert errors[1] < 0.9 * errors[0]

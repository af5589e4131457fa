"""One network stands for all five: each board would compile the self-play anew."""

import numpy as np
import pytest

from emulator.training.trainer import RunOptions
from tests.games.halma.large_board.support import engine_for, variant


@pytest.fixture(scope="module")
def rounds():
    engine_for(variant("star6"))  # Or the import would compile the engine without the cache.
    from emulator.training.halma.large_board.trainer import self_play_for

    return self_play_for("star6", samples_a_game=100)


def test_self_play_seats_two_to_six_sides_and_labels_every_position(rounds):
    games = [rounds.play_games(None, 1, 1, seed) for seed in range(80)]
    assert {int((game["inputs"][0] < 6 * 121).sum()) for game in games} >= {20, 40, 50, 60}
    assert all(np.isfinite(game["lead"]).all() for game in games)
    assert np.mean([game["lead"][-1] > 0 for game in games]) > 0.9, "the last to move has won"
    assert abs(np.concatenate(games)["lead"].mean()) < 1, "the sides' leads cancel out"


def test_learning_carries_over_to_unseen_games(rounds):
    seen, unseen = (rounds.play_games(None, games, 1, 1) for games in (200, 220))
    unseen, chance = unseen[len(seen) :], np.random.default_rng(1)
    ignorant = rounds.first_checkpoint(RunOptions(games=1, nodes=1, seed=1)).model
    taught, _ = rounds.train(ignorant, seen, 60_000, 1e-3, chance)
    errors = [rounds.train(model, unseen, 3_000, 0.0, chance)[1] for model in (ignorant, taught)]
    assert errors[1] < 0.9 * errors[0]
    assert len(rounds.play_games(rounds.weights_of(taught), 1, 500, 1)) > 60

import numpy as np
import pytest
from click.testing import CliRunner

from emulator.cli.train import train
from emulator.engine_host.loading import load_engine
from tests.games.reversi.support import REVERSI


@pytest.fixture(scope="module")
def trainer():
    load_engine(REVERSI)  # First, so that the search comes from the cache.
    from emulator.training.reversi import trainer

    return trainer


def test_self_play_labels_the_last_move_with_the_result(trainer):
    samples = trainer.play_games(trainer.shipped_weights(), 20, 45, 1)
    engine = trainer.ReversiEngine(REVERSI, trainer.shipped_weights())
    last = [each for each in samples.tolist() if ((each[0] | each[1]) % 2**64).bit_count() == 63]
    assert len(last) > 10
    for own, rival, margin in last:
        assert engine._score_if_behind((own, rival), 2) == pytest.approx(100 * margin)


def test_learning_carries_over_to_unseen_games(trainer):
    seen, unseen = (trainer.play_games(trainer.shipped_weights(), 400, 1, seed) for seed in (1, 2))
    chance = np.random.default_rng(1)
    ignorant = trainer.new_model(chance)
    taught, _ = trainer.train(ignorant, seen, 150_000, 0.02, chance)
    errors = [trainer.train(model, unseen, 5_000, 0.0, chance)[1] for model in (ignorant, taught)]
    assert errors[1] < 0.8 * errors[0]


@pytest.mark.usefixtures("trainer")
def test_a_short_run_gives_weights_that_lose_to_the_shipped_ones(tmp_path):
    options = ["--game", "reversi", "--games", "100", "--nodes", "10", "--trial-games", "2"]
    done = CliRunner().invoke(train, [str(tmp_path / "weights.npz"), *options])
    assert "Against the shipped weights: 0.0%" in done.output
    assert np.load(tmp_path / "weights.npz")["terms"].any()

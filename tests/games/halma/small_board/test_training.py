from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click
import numpy as np
import pytest
from click.testing import CliRunner

from emulator.cli.train import train
from emulator.training.halma.learning import importance
from emulator.training.halma.small_board import trainer
from emulator.training.halma.small_board.selfplay import moves_to_finish, play_games
from emulator.training.halma.small_board.trainer import LEARNER, gating_points
from emulator.training.trainer import Checkpoint, RunOptions, resume, save_checkpoint
from firmware_sim.core.errors import MalformedError
from firmware_sim.games.halma.small_board.geometry import HOME, STAGES, encode_position
from firmware_sim.games.halma.weights import Weights, shipped_weights
from tests.games.halma.small_board.players import position_from

first_checkpoint = trainer.TRAINER.first_checkpoint
SHORT_ROUNDS = replace(trainer.SELF_PLAY, games_a_round=30)
SHORT_RUN = ["--games", "120", "--nodes", "60", "--trial-games", "0"]


@pytest.fixture
def short_rounds(monkeypatch: pytest.MonkeyPatch) -> None:
    short = {"checkpoints_after": SHORT_ROUNDS.checkpoints_after, "progress": SHORT_ROUNDS.progress}
    monkeypatch.setattr(trainer, "TRAINER", replace(trainer.TRAINER, **short))


@pytest.mark.parametrize(
    ("white", "moves"),
    [("WWWW4/WWW5/WW6/1W6/8", 1), ("WWWW4/WWW5/WW6/8/3W4", 3), ("WWW1W3/WWW5/WW6/2W5/8", 3)],
)
def test_the_loser_s_moves_to_go(white: str, moves: int) -> None:
    own, rival, _ = encode_position(position_from(f"{white}/5BBB/5BBB/3BBBB1 w 30"))
    assert moves_to_finish(own, rival) == moves


def test_self_play_labels_ordinary_and_odd_positions() -> None:
    samples = play_games(shipped_weights("halma"), games=100, nodes=100, seed=1)
    at_home = [square for square in range(64) if HOME >> square & 1]
    starts = samples[(samples["inputs"] % 64 == at_home * 2).all(axis=1)]
    assert 70 < len(starts) < 100
    assert 0 < starts["lead"].mean() < 1, "moving first is worth a little"
    assert np.isfinite(samples["lead"]).all()
    assert samples["lead"].min() < -5 < 5 < samples["lead"].max()


def test_learning_carries_over_to_unseen_games() -> None:
    seen, unseen = (play_games(None, games=300, nodes=1, seed=seed) for seed in (1, 2))
    chance = np.random.default_rng(1)
    ignorant = LEARNER.new_model(chance)
    taught, _ = LEARNER.train(ignorant, seen, 150_000, 2e-3, chance)
    errors = [LEARNER.train(model, unseen, 5_000, 0.0, chance)[1] for model in (ignorant, taught)]
    assert errors[1] < errors[0] / 2


def test_what_is_learnt_in_one_stage_carries_over_to_the_others():
    samples = play_games(None, games=100, nodes=1, seed=1)
    chance = np.random.default_rng(1)
    ignorant = LEARNER.new_model(chance)
    fourth_stage = samples[samples["inputs"][:, 0] // 128 == 3]
    taught, _ = LEARNER.train(ignorant, fourth_stage, 50_000, 2e-3, chance)
    before, after = (LEARNER.quantised(model).input_weights.ravel() for model in (ignorant, taught))
    change = (after - before).reshape(STAGES, -1)
    assert np.corrcoef(change[3], change[4])[0, 1] > 0.9
    assert np.abs(change[3]).sum() > 1.5 * np.abs(change[4]).sum()


def test_a_lead_matters_little_once_lesson_and_guess_agree_that_it_is_large() -> None:
    assert importance(6.0, 5.0) < importance(0.2, 0.3) / 10
    assert importance(6.0, -5.0) == importance(0.0, 0.0)


def test_the_trial_tells_worse_weights_from_the_shipped_ones() -> None:
    shipped = shipped_weights("halma")
    blank = shipped._replace(output_weights=np.zeros_like(shipped.output_weights))
    assert sum(gating_points(shipped, 2)) == 1
    assert sum(gating_points(blank, 2)) == 0


@pytest.mark.usefixtures("short_rounds")
def test_an_interrupted_run_resumes_to_the_same_weights(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def interrupted(state: Checkpoint, threads: int) -> Iterator[Checkpoint]:
        yield from islice(SHORT_ROUNDS.checkpoints_after(state, threads), 3)
        raise KeyboardInterrupt

    whole, broken = tmp_path / "whole.npz", tmp_path / "broken.npz"
    assert CliRunner().invoke(train, [str(whole), *SHORT_RUN, "--threads", "2"]).exit_code == 0
    with monkeypatch.context() as patch:
        patch.setattr(trainer, "TRAINER", replace(trainer.TRAINER, checkpoints_after=interrupted))
        assert (
            "Stopped after 90 games" in CliRunner().invoke(train, [str(broken), *SHORT_RUN]).output
        )
    assert not broken.exists()
    assert (
        "Resuming" in CliRunner().invoke(train, [str(broken), *SHORT_RUN, "--threads", "1"]).output
    )

    for one, other in zip(Weights(**np.load(whole)), Weights(**np.load(broken)), strict=True):
        assert np.array_equal(one, other)
    assert sorted(tmp_path.iterdir()) == [broken, whole]


def test_a_checkpoint_of_another_run_is_refused(tmp_path: Path) -> None:
    save_checkpoint(tmp_path / "run", first_checkpoint(RunOptions(games=10, nodes=20, seed=3)))
    with pytest.raises(MalformedError, match="--games 10 --nodes 20 --seed 3"):
        resume(tmp_path / "run", first_checkpoint(RunOptions(games=11, nodes=20, seed=3)))


@pytest.mark.parametrize("kept_bytes", [0, 3, 5_000, -30])
def test_a_damaged_checkpoint_is_refused(tmp_path: Path, kept_bytes: int) -> None:
    path, options = tmp_path / "run", RunOptions(games=10, nodes=20, seed=3)
    save_checkpoint(path, first_checkpoint(options))
    path.write_bytes(path.read_bytes()[:kept_bytes])
    with pytest.raises(MalformedError, match="not a usable checkpoint"):
        resume(path, first_checkpoint(options))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--games", "0"], "--games"),
        (["--nodes", "many"], "--nodes"),
        (["--seed", "-1"], "--seed"),
        (["--threads", "0"], "--threads"),
        (["--game", "nim"], "halma"),
        (["."], "directory"),
    ],
)
def test_bad_options_are_usage_errors(arguments: list[str], cause: str) -> None:
    with pytest.raises(click.UsageError) as error:
        train.main(arguments, standalone_mode=False)
    assert cause in error.value.format_message()


def test_a_missing_folder_is_refused_before_any_game() -> None:
    with pytest.raises(MalformedError, match="no folder"):
        train.main(["no/such/folder/weights.npz"], standalone_mode=False)

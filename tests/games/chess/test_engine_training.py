import shutil
from dataclasses import replace
from itertools import islice

import chess
import numpy as np
import pytest
from click.testing import CliRunner

from emulator.cli.train import train
from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Stop
from tests.support import require


@pytest.fixture(scope="module")
def trainer():
    load_engine(rules_named("chess"))  # First, so that the search comes from the cache.
    from emulator.training.chess import trainer

    return trainer


@pytest.fixture(scope="module")
def samples(trainer):
    require("stockfish")
    return trainer.samples_from_games(8, (1, 0), Stop())


def test_the_lessons_are_legal_quiet_positions_that_the_shipped_network_understands(
    trainer, samples
):
    from emulator.training.chess.samples import NO_CHANGE

    weights = trainer.shipped_weights()
    scores, guesses = [], []
    for sample in samples[::5]:
        for changes, score, turn in sample["lines"][sample["lines"]["changes"][:, 0] != NO_CHANGE]:
            squares = dict(enumerate(sample["board"].tolist()))
            squares |= {
                change % 64: change // 64 for change in changes.tolist() if change != NO_CHANGE
            }
            board = chess.Board(None)
            board.set_piece_map(
                {
                    at: chess.Piece(code // 2 + 1, code % 2 == 0)
                    for at, code in squares.items()
                    if code < 12
                }
            )
            board.turn = not turn
            assert board.is_valid(), board.fen()
            assert not board.is_check(), board.fen()
            scores.append(score)
            guesses.append(plain_evaluation(weights, board))
    assert len(scores) > 500
    assert np.corrcoef(scores, guesses)[0, 1] > 0.7


def plain_evaluation(weights, board):
    from firmware_sim.games.chess.engine.weights import MATERIAL
    from firmware_sim.search.weights import ACTIVATION_SCALE

    own_view = board if board.turn else board.mirror()
    bucket = (len(board.piece_map()) - 1) // 4
    score = float(weights.output_biases[bucket])
    for whose, seen in enumerate((own_view, own_view.mirror())):
        flip = 7 * (chess.square_file(seen.king(chess.WHITE)) > 3)
        men = seen.piece_map().items()
        rows = [64 * (2 * man.piece_type - 1 - man.color) + (at ^ flip) for at, man in men]
        sums = weights.unit_biases + weights.input_weights[rows].sum(axis=0)
        score += np.clip(sums / ACTIVATION_SCALE, 0, 1) ** 2 @ weights.output_weights[bucket, whose]
        score += (1 - 2 * whose) * sum(
            (*MATERIAL, 0)[man.piece_type - 1] for _, man in men if man.color
        )
    return score


def test_learning_lowers_the_error(trainer, samples):
    model, errors = trainer.new_model(np.random.default_rng(1)), []
    for _ in range(30):
        model, error = trainer.train(model, samples, 2e-3)
        errors.append(error)
    assert errors[-1] < 0.7 * errors[0]


@pytest.mark.usefixtures("samples")
def test_an_interrupted_run_resumes_to_the_same_weights(trainer, tmp_path, monkeypatch):
    def run(name, threads):
        options = ["--game", "chess", "--games", "2", "--trial-games", "0", "--threads", threads]
        return CliRunner().invoke(train, [str(tmp_path / name), *options]).output

    def interrupted(state, threads, checkpoints_after=trainer.TRAINER.checkpoints_after):
        yield from islice(checkpoints_after(state, threads), 4)
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "GAMES_A_ROUND", 1)
    assert "Wrote" in run("whole.npz", "2")
    with monkeypatch.context() as patch:
        patch.setattr(trainer, "TRAINER", replace(trainer.TRAINER, checkpoints_after=interrupted))
        assert "Stopped after 2 rounds of learning" in run("broken.npz", "1")
    assert "Resuming" in run("broken.npz", "1")
    whole, broken = (np.load(tmp_path / name) for name in ("whole.npz", "broken.npz"))
    assert list(whole) == list(trainer.Weights._fields)
    assert all(np.array_equal(whole[name], broken[name]) for name in whole)


@pytest.mark.usefixtures("trainer")
def test_what_cannot_work_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    arguments = [str(tmp_path / "weights.npz"), "--game", "chess"]
    assert "--nodes has no meaning" in str(
        CliRunner().invoke(train, [*arguments, "--nodes", "9"]).exception
    )
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    assert "`stockfish`" in str(CliRunner().invoke(train, arguments).exception)
    assert not list(tmp_path.iterdir())

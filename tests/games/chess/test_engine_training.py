import re
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import chess
import numpy as np
import pytest
from click.testing import CliRunner

from emulator.cli.train import train
from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.games.chess.engine.plain import evaluate
from tests.support import require


@pytest.fixture(scope="module")
def trainer():
    load_engine(rules_named("chess"))  # First, so that the search comes from the cache.
    from emulator.training.chess import trainer

    return trainer


@pytest.fixture(scope="module")
def teacher(trainer):
    require("stockfish")
    if "Stockfish 15.1" not in subprocess.check_output(["stockfish", "quit"], text=True):
        require("Stockfish 15.1")
    return trainer.load_teacher()


@pytest.fixture(scope="module")
def samples(trainer, teacher):
    return trainer.samples_from_games(teacher, 8, np.random.default_rng(1))


def labelled_boards(samples):
    from emulator.training.chess.games import NO_CHANGE

    for sample in samples:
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
            yield board, int(score)


def test_the_samples_are_legal_quiet_positions_that_the_shipped_network_understands(samples):
    boards, scores = zip(*labelled_boards(samples[::10]), strict=True)
    assert len(boards) > 500
    assert [board.fen() for board in boards if not board.is_valid() or board.is_check()] == []
    assert np.corrcoef(scores, list(map(evaluate, boards)))[0, 1] > 0.8


def test_the_labels_are_what_stockfish_gives_as_its_networks_evaluation(samples):
    boards, scores = zip(*labelled_boards(samples[::25]), strict=True)
    questions = "".join(f"position fen {board.fen()}\neval\n" for board in boards)
    answers = subprocess.check_output("stockfish", input=questions, text=True)
    pawns_for_white = re.findall(r"NNUE evaluation +([+-][\d.]+)", answers)
    assert len(boards) > 200
    for board, score, pawns in zip(boards, scores, pawns_for_white, strict=True):
        scale = (100 if board.turn else -100) * (0.97 + len(board.piece_map()) / 110)
        assert score == pytest.approx(scale * float(pawns), abs=1.5), board.fen()


def test_learning_lowers_the_error(trainer, samples):
    model, errors = trainer.new_model(np.random.default_rng(1)), []
    for _ in range(30):
        model, error = trainer.train(model, samples, 2e-3)
        errors.append(error)
    assert errors[-1] < 0.7 * errors[0]


@pytest.mark.usefixtures("samples")
def test_an_interrupted_run_resumes_to_the_same_weights(trainer, tmp_path, monkeypatch):
    def run(name, threads):
        options = ["--game", "chess", "--games", "4", "--trial-games", "0", "--threads", threads]
        return CliRunner().invoke(train, [str(tmp_path / name), *options]).output

    def interrupted(state, threads, checkpoints_after=trainer.TRAINER.checkpoints_after):
        yield from islice(checkpoints_after(state, threads), 2)
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "GAMES_A_ROUND", 1)
    assert "Wrote" in run("whole.npz", "2")
    with monkeypatch.context() as patch:
        patch.setattr(trainer, "TRAINER", replace(trainer.TRAINER, checkpoints_after=interrupted))
        assert "Stopped after 2 games" in run("broken.npz", "1")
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
    for program in (None, sys.executable):  # No Stockfish, and one that exports no such network.
        monkeypatch.setattr(shutil, "which", lambda *_, found=program, **__: found)
        assert "Stockfish 15" in str(CliRunner().invoke(train, arguments).exception)
    assert not list(tmp_path.iterdir())

"""`SyzygyPath`. Real tables are outside data, so python-chess's answers are given here."""

import os

import chess
import chess.syzygy
import pytest

from emulator.tools.uci.server import Server

ROOK_ENDING = "8/8/8/4k3/8/8/8/R3K3 w - - {clock} 70"


def answer(path, position):
    said = []
    options = {"SyzygyPath": path, "UCI_ShowWDL": "true", "MultiPV": 30}
    settings = [f"setoption name {name} value {value}" for name, value in options.items()]
    Server(said.append, "chess").serve([*settings, f"position fen {position}", "go depth 2"])
    return said


@pytest.fixture
def tables(monkeypatch):
    """The DTZ for Black by the square of White's rook, which is a draw where none is given."""
    dtz = {}

    def probe_dtz(self, board):
        return dtz.get(chess.SQUARE_NAMES[chess.msb(board.rooks)], 0)

    monkeypatch.setattr(chess.syzygy.Tablebase, "probe_dtz", probe_dtz)
    monkeypatch.setattr(
        chess.syzygy.Tablebase, "probe_wdl", lambda self, board: -2 * bool(probe_dtz(self, board))
    )
    return dtz


@pytest.mark.parametrize(
    ("clock", "moves", "best", "score"),
    [
        (0, "", {"a1b1", "a1c1"}, "cp 20000 wdl 1000 0 0"),
        (0, "moves e1e2 e5e6 e2e1 e6e5", {"a1c1"}, "cp 20000 wdl 1000 0 0"),
        (79, "", {"a1c1"}, "cp 20000 wdl 1000 0 0"),
        (80, "", {"a1c1"}, "cp 0 wdl 0 1000 0"),
    ],
)
def test_only_moves_that_keep_the_result_are_searched(tables, tmp_path, clock, moves, best, score):
    tables.update(b1=-30, c1=-20)
    lines = answer(tmp_path, f"{ROOK_ENDING.format(clock=clock)} {moves}")
    reports = [line for line in lines if line.startswith("info depth 2 ")]
    assert {line.split(" pv ")[1].split()[0] for line in reports} == best
    assert all(f"score {score} " in line for line in reports)


def test_missing_folders_and_damaged_files_are_named_and_the_search_goes_on(tmp_path):
    folder = tmp_path / "My  Tables"
    folder.mkdir()
    (folder / "KRvK.rtbw").write_bytes(bytes(80))
    said = answer(f"{tmp_path / 'none'}{os.pathsep}{folder}", ROOK_ENDING.format(clock=0))
    assert said[0].startswith(f"info string no Syzygy files in {tmp_path / 'none'}: ")
    assert said[1] == f"info string found 1 Syzygy files in {folder}"
    assert any(line.startswith("info string a Syzygy file cannot be read") for line in said)
    assert said[-2].startswith("info depth 2 ")


@pytest.mark.parametrize("nothing", ["", "<empty>"])
def test_no_path_is_no_error(nothing):
    assert answer(nothing, ROOK_ENDING.format(clock=0))[0].startswith("info depth 1 ")

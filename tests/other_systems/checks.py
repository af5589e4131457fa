"""Run by `.ci/other-systems`, which installs the Pythons. The ordinary tests leave them out."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import pytest

from firmware_sim.games import NAMES
from tests import support
from tests.boards.rig import Rig
from tests.support import ROOT, Handheld, eventually, m800, run_json
from tests.window.desktop import OnScreen, x_screen

SYSTEMS = Path(os.environ["M800_SYSTEMS"])
WINDOWS = ["env", f"PYTHONPATH=Z:{ROOT}", "wine", f"{SYSTEMS}/windows/python.exe"]
ARM = [f"{SYSTEMS}/arm/bin/python-under-qemu"]
PYTHONS = {
    "linux": ([sys.executable], "linux x86_64"),
    "windows": (WINDOWS, "win32 AMD64"),
    "arm": (ARM, "linux aarch64"),
}
POLISH = "Żaneta Łęcka-Wiśniewska"
"""Windows-1252 has none of its four marked letters."""
PICK_UP = """
from ctypes import windll
WM_SYSCOMMAND, SC_MOVE = 0x112, 0xF010
windll.user32.PostMessageW(windll.user32.FindWindowW("pygame", None), WM_SYSCOMMAND, SC_MOVE, 0)
"""
"""Without a window manager there is no title bar to take hold of."""


@pytest.fixture(scope="module", autouse=True)
def _one_screen():
    """Wine's programs all use the screen that the first of them met."""
    with x_screen() as screen, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", screen["DISPLAY"])
        yield


@pytest.fixture(scope="module")
def moves_on():
    with ExitStack() as stack:

        @cache
        def player_on(system):
            python, its_name = PYTHONS[system]
            command = [*python, "-m", "tests.other_systems.seeded_moves"]
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            player = stack.enter_context(subprocess.Popen(command, text=True, **pipes))
            assert answer_of(player) == its_name
            return player

        @cache
        def moves(system, game):
            print(game, file=player_on(system).stdin, flush=True)
            return json.loads(answer_of(player_on(system)))

        yield moves


def answer_of(player):
    """It has no time limit: under qemu an engine compiles for minutes."""
    return player.stdout.readline().strip() or pytest.fail(player.stderr.read())


@pytest.mark.parametrize("system", ["windows", "arm"])
@pytest.mark.parametrize("game", NAMES)
def test_seeded_moves(moves_on, game, system):
    assert len(moves_on("linux", game)) > 2
    assert moves_on(system, game) == moves_on("linux", game)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """From here on `m800` is the one under Wine, and works in a folder with a Polish name."""
    monkeypatch.setattr(support, "M800", [*WINDOWS, "-m", "emulator"])
    (folder := tmp_path / POLISH).mkdir()
    monkeypatch.chdir(folder)
    return folder


def test_a_polish_name_comes_back_whole(folder):
    record = f'[Variant "chess"]\n[White "{POLISH}"]\n\n1. e4 {{zażółć gęślą jaźń}} e5 *\n'
    (folder / "gość.pgn").write_text(record, "utf-8")
    run_json("--load", "gość.pgn", "--humans=2", "--memory", "pamięć.json", stdin="g1 f3")
    run_json("--memory", "pamięć.json", "--save", "wyjście.pgn")
    saved = (folder / "wyjście.pgn").read_text("utf-8")
    assert f'[White "{POLISH}"]' in saved
    assert saved.endswith("1. e4 {zażółć gęślą jaźń} 1... e5 2. Nf3 *\n\n")
    remembered = Handheld(state=(folder / "pamięć.json").read_text("utf-8"))
    assert remembered.save_record().strip() == saved.strip()

    (folder / "obie.pgn").write_text(2 * record, "utf-8")
    assert POLISH in m800("run", "--load", "obie.pgn").stderr


def test_help_needs_no_port_list(folder):
    done = m800("--help")
    assert (done.returncode, done.stderr, "List the serial ports" in done.stdout) == (0, "", True)


def test_an_opponent_is_started_by_a_path_with_backslashes(folder):
    python = f"Z:{SYSTEMS}/windows/python.exe".replace("/", "\\")
    opponent = f'"{python}" -m emulator engine --game nim'
    run_json("--game=nim", "--humans=0", "--opponent", opponent, "--save=nim.pgn", stdin="e")
    assert "M800 Nim" in (folder / "nim.pgn").read_text("utf-8")


def complaints_of(process):
    """The pipe may never end: Wine's own programs inherit it."""
    os.set_blocking(process.stderr.fileno(), False)
    return process.stderr.buffer.read() or b""


class OnWinesScreen(OnScreen):
    def _find(self):
        """Wine's windows do not carry the number of the process that was started."""
        assert self.process.poll() is None, complaints_of(self.process)
        return self.xdotool("search", "--onlyvisible", "--name", "^M800 ").strip()


@contextmanager
def window_under_wine(folder, *arguments):
    with support.started(*arguments) as process:
        try:
            window = OnWinesScreen(os.environ, folder, process)
            yield window
            eventually(lambda: window.xdotool("key", "ctrl+q") or process.poll() is not None)
            assert (process.returncode, complaints_of(process)) == (0, b"")
        finally:
            process.kill()


def moves_in(memory):
    with suppress(FileNotFoundError):
        return Handheld(state=memory.read_text("utf-8")).moves


def test_the_window_plays_and_remembers(folder, moves_on):
    moves_on("windows", "halma")  # This compiles the engine, however long that takes.
    twin = support.humans("G1", "E3", humans=1)
    twin.wait()
    with window_under_wine(folder, "--seed=1", "--memory=pamięć.json") as window:
        window.await_lcd("HALMA")
        window.drag("G1", "E3")
        window.await_lcd(twin.lcd.text)
    assert moves_in(folder / "pamięć.json") == ["g1e3"]


def test_a_board_is_heard_while_the_window_is_dragged(folder):
    """A ChessLink board says nothing unless it is asked. Its cable here is a local socket."""
    twin, memory = support.humans(game="northcote"), folder / "memory.json"
    desk, move = Rig("chesslink", twin), twin.legal_moves[0]
    with socket.create_server(("127.0.0.1", 0)) as server:
        board = "--board=chesslink", f"--port=socket://127.0.0.1:{server.getsockname()[1]}"
        options = "--game=northcote", "--humans=2", "--seed=1", f"--memory={memory.name}"
        with window_under_wine(folder, *options, *board) as window:
            cable = server.accept()[0]
            cable.settimeout(20)

            def answer():
                cable.sendall(desk.board.exchange(cable.recv(4096), time.monotonic()))

            def move_mouse():
                window.xdotool("mousemove_relative", 1, 1)
                answer()

            for _ in range(10):
                answer()
            place = window.xdotool("getwindowgeometry", window.id)
            subprocess.run([*WINDOWS, "-c", PICK_UP], input="", capture_output=True, check=True)
            eventually(lambda: window.xdotool("getwindowgeometry", window.id) != place, move_mouse)
            desk.take(move[:2].upper())
            desk.put(move[2:].upper())
            eventually(lambda: moves_in(memory) == [move], answer)
            window.xdotool("key", "Return")  # It puts the window down.

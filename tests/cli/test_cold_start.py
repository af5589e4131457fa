"""With an empty compile cache nobody waits. Only one of these tests compiles a whole engine."""

import json
import os
import subprocess
import sys
from contextlib import closing

import chess.engine
import psutil
import pytest

from emulator.engine_host.loading import load_engine
from emulator.engine_host.uci_client import UciProcess, command_line
from firmware_sim.games import NAMES, rules_named
from firmware_sim.search.interface import Limits, Stop
from tests.support import M800, PATIENCE, ROOT, eventually, m800, running

TWELVE_REPLIES = """
import json, sys
from emulator import Handheld
from firmware_sim.games import NAMES
games = {}
for name in NAMES:
    with Handheld(game=name, seed=1, humans=0) as device:
        for _ in range(24):
            device.wait()
            device.press("E")
        games[name] = device.save_record()
print(json.dumps([games, "numba" in sys.modules]))
"""

LEVEL_10 = """
import sys, time
from emulator.device.device import Device
from emulator.device.power_on import PowerOnOptions
device = Device(PowerOnOptions(level=10, humans=0, seed=1))
while not device.compile_progress:
    time.sleep(0.02)
print("compiling", device.compile_progress, flush=True)
for line in sys.stdin:
    device.press(*line.split())
    device.wait()
    print("moved" if device.lcd.blinking else "idle", "numba" in sys.modules, flush=True)
"""


@pytest.fixture
def cold(tmp_path):
    return os.environ | {"M800_CACHE_DIR": str(tmp_path / "cache")}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_default_level_of_every_game_needs_no_compiler_and_plays_as_with_one(
    cold, tmp_path, capsys
):
    command = [sys.executable, "-c", TWELVE_REPLIES]
    games, has_numba = json.loads(
        subprocess.check_output(command, env=cold, cwd=ROOT, timeout=PATIENCE)
    )
    assert (list(games), has_numba, (tmp_path / "cache").exists()) == (list(NAMES), False, False)
    assert " 12. " in games["halma"].replace("\n", " ")
    load_engine(rules_named("halma"))
    exec(TWELVE_REPLIES, {})
    assert json.loads(capsys.readouterr().out) == [games, True]


def test_swap_moves_during_a_compile_whose_child_is_polite_and_dies_with_its_parent(cold, tmp_path):
    with running(sys.executable, "-c", LEVEL_10, env=cold, cwd=ROOT) as device:
        assert 0 < float(device.expect("compiling").split()[1]) < 1
        device.type("SWAP")
        assert device.expect("e").split() == ["moved", "False"]
        parent = psutil.Process(device.process.pid)
        child = parent.children(recursive=True)[-1]
        assert child.nice() != parent.nice() or parent.nice() == 19
        eventually(lambda: any(tmp_path.rglob("*.code")))
        child.parent().kill()
        eventually(lambda: has_ended(child))
    assert any(tmp_path.rglob("*.code"))
    assert not any(tmp_path.rglob("*.complete"))


def test_a_compile_gives_way_to_another_game_and_goes_on_afterwards(cold):
    program = """
import psutil, time
from emulator.engine_host.compiler import compile_first, compile_the_rest
from firmware_sim.games import rules_named

def running():
    time.sleep(0.02)
    try:
        return [child.cmdline()[-1] for child in psutil.Process().children()]
    except psutil.Error:
        return []

compile_the_rest(after=rules_named("nim"))
while running() != ["chess"]: pass
urgent = compile_first(rules_named("reversi"))
while running() != ["reversi"]: pass
psutil.Process().children()[0].kill()
urgent.done.wait()
while running() != ["chess"]: pass
print(urgent.failure)
"""
    command = [sys.executable, "-c", program]
    failure = subprocess.check_output(command, env=cold, cwd=ROOT, text=True, timeout=PATIENCE)
    assert failure.split()[0] in ("signal", "status")


@pytest.mark.parametrize(
    ("command", "typed"), [(["run", "--level=7"], "g1 e3"), (["engine"], "go depth 3")]
)
def test_a_failure_is_told_with_its_reason(cold, tmp_path, command, typed):
    (tmp_path / "numba.py").write_text("raise ImportError('libLLVM is missing')")
    cold["PYTHONPATH"] = os.pathsep.join([str(tmp_path), str(ROOT)])
    done = m800(*command, stdin=typed, env=cold)
    assert done.returncode == 1
    assert "could not be compiled: ImportError: libLLVM is missing" in done.stderr
    assert done.stdout.count("bestmove") == (command == ["engine"])


def test_python_chess_gets_its_moves_and_is_told_why_they_are_weak(cold):
    command = [*M800, "engine", "--game=chess"]
    with chess.engine.SimpleEngine.popen_uci(command, env=cold, timeout=PATIENCE) as engine:
        board = chess.Board("4k3/7p/8/3q4/8/2N5/8/4K2R w K - 0 1")
        clock = chess.engine.Limit(white_clock=20, black_clock=20)
        for limit in (chess.engine.Limit(time=0.2), clock):
            played = engine.play(board, limit, info=chess.engine.INFO_ALL)
            assert played.move.uci() == "c3d5"
            assert played.info["string"].startswith("not yet at full strength")
        with engine.analysis(board) as endless:
            endless.stop()
            assert endless.wait().move in board.legal_moves


def test_quit_is_heard_during_a_compile(cold, tmp_path):
    done = m800("engine", stdin="isready\ngo depth 5\nquit\n", env=cold)
    assert (done.returncode, done.stdout.count("bestmove")) == (0, 1)
    assert not any(tmp_path.rglob("*.complete"))


def test_tools_wait_for_the_real_engine_even_with_nowhere_to_keep_it(tmp_path, monkeypatch):
    """`await_compile`, which `match` and `bench` use, waits by a search to a depth."""
    rules = rules_named("four7")
    *_, report = load_engine(rules).search([rules.start()], Limits(depth=8), Stop())
    (tmp_path / "a file").touch()
    monkeypatch.setenv("M800_CACHE_DIR", str(tmp_path / "a file"))
    with closing(UciProcess(command_line(*M800, "engine", "--game=four7"))) as engine:
        engine.await_compile(PATIENCE * 3)
        engine.send("go movetime 1")
        assert "full strength" not in engine.expect("bestmove")[0]
        engine.send("ucinewgame", "go depth 8")
        assert f"depth 8 score cp {report.score} " in engine.expect("bestmove")[-2]
        if sys.platform == "linux":  # The child's code was used, not compiled again.
            spent = psutil.Process(engine.pid).cpu_times()
            assert spent.user < spent.children_user

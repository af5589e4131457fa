"""For each subcommand: run it as a process, and look for a sign that it did its job."""

import json
import re
import shlex
import time
from contextlib import contextmanager

import numpy as np
import pytest

from emulator.boards.transports.serial_ports import listed_ports
from emulator.boards.transports.transport import TransportError
from tests.docs.shrinking import PORT, SCRIPT
from tests.support import Handheld, eventually, run_here
from tests.window.desktop import OnScreen, x_screen

_SECONDS_FOR_A_TRY = 6


def show_help(shell, words, stdin):
    assert shell.output_of(*words).startswith(f"Usage: {' '.join(words[:-1])} ")


def play_in_window(shell, words, stdin):
    with x_screen() as screen:
        shell.environment["DISPLAY"] = screen["DISPLAY"]
        with shell.running(*words) as m800:
            window = OnScreen(screen, shell.folder, m800.process)
            eventually(window.read_lcd)
            window.xdotool("key", "F2")
            window.await_lcd("N. Spiel" if _option(words, "--lang") == "de" else "New Game")
            window.xdotool("key", "ctrl+q")
            assert m800.finish() == ""
    _assert_options_were_remembered(shell, words)


def play_in_terminal(shell, words, stdin):
    output = shell.output_of(*words, stdin=stdin or "start\n")
    assert f": {Handheld(state=shell.memory.read_text('utf-8')).lcd.text}" in output
    _assert_options_were_remembered(shell, words)


def play_on_board(shell, words, stdin):
    kind, game = _option(words, "--board"), _option(words, "--game", "halma")
    kind = "chesslink" if kind == "auto" else kind
    with _simulator(shell, ["m800", "simulate", kind, "--game", game]) as (board, advice):
        port = _option(advice, "--port")
        _move_a_stone(shell, board, [port if word == PORT else word for word in words])


def board_test(shell, words, stdin):
    with _simulator(shell, ["m800", "simulate", "line"]) as (board, advice):
        port = _option(advice, "--port")
        with shell.running(*[port if word == PORT else word for word in words]) as test:
            test.expect("Press A1.")
            board.type("a1")
            test.expect("Press H1.")
            test.finish()


def simulate(shell, words, stdin):
    with _simulator(shell, words) as (board, advice):
        _move_a_stone(shell, board, advice)


def run(shell, words, stdin):
    script = stdin or "g1\n"
    (shell.folder / SCRIPT).write_text(script)
    lines = shell.output_of(*words, stdin="" if SCRIPT in words else script).splitlines()
    texts = [json.loads(line)["text"] if "--json" in words else line[4:] for line in lines]
    assert re.match(r"[A-Q]\d", texts[-1])
    assert texts[-1] != texts[0]


def engine(shell, words, stdin):
    output = shell.output_of(*words, stdin=stdin or "go depth 2\n")
    assert re.search(r"(?m)^bestmove ([a-q]\d+){2,}$", output)
    assert "info string" not in output


def match(shell, words, stdin):
    # Python ignores a wrong PYTHONPATH, and the engine would then play itself.
    for source in re.findall(r"PYTHONPATH=(\S+)", " ".join(words)):
        assert (shell.folder / source / "firmware_sim").is_dir()
    output = shell.output_of(*words)
    assert "Score: " in output
    device = Handheld()
    device.load_record((shell.folder / re.search("Games: (.+)", output)[1]).read_text("utf-8"))
    assert device.view.game == _option(words, "--game", "halma")
    assert device.view.position.move_number > 1


def analyse(shell, words, stdin):
    record = ["--save", words[2]] if words[2:] else ["--memory", shell.memory]
    run_here("--humans=2", *record, stdin="e1d2 a8c6", cwd=shell.folder)
    output = shell.output_of(*words)
    assert "a8-c6" in (shell.folder / re.search("Page: (.+)", output)[1]).read_text("utf-8")


def bench(shell, words, stdin):
    output = shell.output_of(*words)
    assert len(output.splitlines()) == 5
    assert re.search(r"go perft \d+ +[\d.]+ million leaves", output)


def train(shell, words, stdin):
    assert "Against the shipped weights" in shell.output_of(*words)
    (written,) = shell.folder.iterdir()
    assert written.name == ("weights.npz" if words[2].startswith("-") else words[2])
    assert any(array.any() for array in np.load(written).values())


def puzzles(shell, words, stdin):
    output = shell.output_of(*words)
    if "--mine" in words:
        output = (shell.folder / output.strip()).read_text("utf-8")
    assert re.match(
        rf"PuzzleId,FEN,Moves,Rating,Themes.*\n{_option(words, '--game', 'halma')}-", output
    )


def prepare(shell, words, stdin):
    assert shell.output_of(*words).startswith("Ready: ")


def ports(shell, words, stdin):
    try:
        listed_ports()
    except TransportError:
        pytest.skip("this system has no list of ports")
    assert re.match("/|COM|No USB", shell.output_of(*words))


_RUNNERS = {
    runner.__name__: runner
    for runner in (simulate, run, engine, match, analyse, bench, train, prepare, puzzles, ports)
}


def runner_for(words):
    if "--help" in words:
        return show_help
    if "board-test" in words:
        return board_test
    if "--board" in words:
        return play_on_board
    if words[1:] and not words[1].startswith("-"):
        return _RUNNERS.get(words[1])
    return play_in_terminal if "--terminal" in words else play_in_window


def _option(words, name, default=None):
    return words[words.index(name) + 1] if name in words else default


def _assert_options_were_remembered(shell, words):
    view = Handheld(state=shell.memory.read_text("utf-8")).view
    assert view.game == _option(words, "--game", "halma")
    assert view.settings.level == int(_option(words, "--level", 3))


@contextmanager
def _simulator(shell, words):
    """Yields it with the command that it advises for the second terminal."""
    with shell.running(*words) as board:
        yield board, shlex.split(board.expect("Connect: ").partition("Connect: ")[2])
        board.type("quit")
        board.finish()


def _move_a_stone(shell, board, words):
    """The window needs no screen for this: its memory tells whether the move has arrived."""
    shell.environment["SDL_VIDEODRIVER"] = "dummy"
    move = "e2-e4" if "chess" in words else "g1-e3"

    def has_arrived():
        assert host.process.poll() is None, host.finish()
        return shell.memory.exists() and _first_moves(shell.memory) == [move]

    def try_the_move():
        # It counts only once the host has seen the stones at home, which cannot be observed.
        board.type("reset")
        board.type(move)
        end = time.monotonic() + _SECONDS_FOR_A_TRY
        eventually(lambda: has_arrived() or time.monotonic() > end)

    # `m800 run` keeps no memory unless it is told to.
    with shell.running(*words, *["--memory", shell.memory] * ("run" in words)) as host:
        eventually(lambda: has_arrived() or shell.memory.exists())
        eventually(has_arrived, try_the_move)
        host.process.terminate()
        eventually(lambda: host.process.poll() is not None)
        host.finish(status=130)


def _first_moves(memory):
    return json.loads(memory.read_text("utf-8"))["firmware"]["game"]["moves"][:1]

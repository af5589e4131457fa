"""What many tests need: positions, real processes, and ways through the menu."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from contextlib import chdir, contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import Random
from unittest.mock import patch

import psutil
import pytest
from click.testing import CliRunner

import emulator
from emulator.cli import messages
from emulator.cli.process import _run
from emulator.device.device import Device
from emulator.device.power_on import PowerOnOptions
from emulator.handheld import device_of
from firmware_sim.core.game import Game
from firmware_sim.core.position import Piece, Position
from firmware_sim.games import rules_named

ROOT = Path(__file__).parent.parent
M800 = [sys.executable, "-m", "emulator"]
PATIENCE = 120
"""Seconds after which something counts as hung. It allows for compiling on a busy machine."""

START = "BBBB4/BBB5/BB6/B7/7W/6WW/5WWW/4WWWW w 1"
WHITE_WINS_IN_ONE = "BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 30"
EIGHT_JUMPS = "6WB/3BBW2/5W2/BBW5/8/1B2W1B1/1W2B3/WW1WBBW1 w 11"
CHAIN_CAN_GO_ON = ("E1", "D2", "A8", "C6", "G1", "E3")

needs_pseudo_terminals = pytest.mark.skipif(os.name != "posix", reason="needs pseudo-terminals")


class Handheld(emulator.Handheld):
    """The public class, opened up for tests: it also has every member of the `Device` inside."""

    def __init__(self, *, memory=None, opponent=None, state=None, **options):
        self._device = Device(
            PowerOnOptions(**options), state=state, memory=memory, opponent=opponent
        )
        self._hint_engine = None

    def __getattr__(self, name):
        return getattr(device_of(self), name)

    @property
    def preferences(self):
        return device_of(self).preferences

    @preferences.setter
    def preferences(self, preferences):
        device_of(self).preferences = preferences


def keeping_data_in(folder):
    """The variables that move the default memory there, on Linux and on Windows."""
    return dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


def m800(*arguments, stdin="", **options):
    return subprocess.run(
        [*M800, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        **options,
    )


def m800_here(*arguments, stdin="", cwd="."):
    """Like `m800`, but in this process, which saves half a second or more.

    For tables of refusals, and for the steps before the one that is tested.
    """
    with (
        patch.object(sys, "argv", ["m800", *map(str, arguments)]),
        patch.object(messages, "_language", messages.locale_language),
        chdir(cwd),
        CliRunner().isolation(stdin) as streams,
    ):
        status = _run()
        sys.stdout.flush()
        said = [stream.getvalue().decode().replace(os.linesep, "\n") for stream in streams[:2]]
    return subprocess.CompletedProcess(arguments, status, *said)


def started(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options
    return subprocess.Popen([*M800, *map(str, arguments)], encoding="utf-8", bufsize=1, **pipes)


class Running:
    """A process to talk to, line by line."""

    def __init__(self, process):
        self.process = process
        self._lines = queue.Queue()
        self._heard = []
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with suppress(ValueError):  # The pipe was closed on our side.
            for line in self.process.stdout:
                self._lines.put(line)
        self._lines.put("")

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def expect(self, text):
        while line := self._next_line():
            if text in line:
                return line
        pytest.fail(f"it ended without saying {text!r}:\n{''.join(self._heard)}")

    def finish(self, status=0):
        """End its input, and return all that it has said."""
        self.process.stdin.close()
        while self._next_line():
            pass
        output = "".join(self._heard)
        assert self.process.wait(PATIENCE) == status, output
        assert "Traceback" not in output, output
        return output

    def _next_line(self):
        self._heard.append(self._lines.get(timeout=PATIENCE))
        return self._heard[-1]


@contextmanager
def running(*command, **options):
    """Standard error is mixed into the output. Nothing that it starts outlives a failed test."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, encoding="utf-8", **pipes, **options) as process:
        try:
            yield Running(process)
        finally:
            if process.poll() is None:
                for child in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
                process.kill()


def run_json(*arguments, stdin="", through=m800, **options):
    done = through("run", "--json", *arguments, stdin=stdin, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


run_here = partial(run_json, through=m800_here)


def assert_refused(done, *causes, status=2):
    assert done.returncode == status
    assert len(done.stderr.splitlines()) == 1
    for cause in causes:
        assert cause in done.stderr


def require(*needs):
    """Each is a program's name, a path, or a module in the form `module:name`."""
    if missing := [str(need) for need in needs if not _is_installed(need)]:
        report = pytest.fail if os.environ.get("M800_REQUIRE_ALL_TESTS") else pytest.skip
        report(f"needs {' and '.join(missing)}")


def _is_installed(need):
    if isinstance(need, Path):
        return need.exists()
    kind, _, name = need.rpartition(":")
    return find_spec(name) if kind == "module" else shutil.which(name)


def eventually(condition, meanwhile=None, patience=PATIENCE):
    """With nothing to do meanwhile it looks less and less often, to leave the processor free."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < patience, "it never happened"
        if meanwhile:
            meanwhile()
        time.sleep(0.002 if meanwhile else min(0.002 + waited / 4, 0.1))
    return value


def humans(*presses, **options):
    """A device on which people play every side, after these presses."""
    sides = len(rules_named(options.get("game", "halma")).sides)
    device = Handheld(**{"humans": sides, "seed": 1, **options})
    device.press(*presses)
    device.take_beeps()
    return device


def buzzes(device, *presses):
    device.take_beeps()
    device.press(*presses)
    return "error" in device.take_beeps()


def scroll_to(device, text):
    for _ in range(20):
        if device.lcd.text == text:
            return
        device.press("DOWN")
    pytest.fail(f"the list has no {text!r}")


def choose(device, *texts):
    """Go through the menu with the four keys, reading the LCD."""
    device.press("START")
    for text in texts:
        scroll_to(device, text)
        device.press("E")


def follow_prompt(device):
    device.wait()
    pressed = []
    while square := device.lcd.blinking:
        pressed.append(square)
        device.press(square)
    return pressed


def with_stones(sides, turn, move_number=1):
    """A position with a plain stone of each side on its square."""
    return Position({square: Piece(side) for square, side in sides.items()}, turn, move_number)


def random_game(name, plies, seed):
    """Wanders about without ever ending the game."""
    rules, chance = rules_named(name), Random(seed)
    game = Game(rules, rules.drawn_start(seed))
    while game.ply < plies:
        own = game.position.squares_of(game.position.turn)
        if moves := list(rules.completions(game.position, (chance.choice(own),))):
            move = chance.choice(moves)
            if not rules.outcome(rules.play(game.position, move)):
                game.play(move)
    return game

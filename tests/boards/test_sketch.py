"""The Arduino sketch that we ship, compiled and run under simavr, on a pseudo-terminal."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path

import pytest

from emulator.boards.squares import FILES, SQUARES
from firmware_sim.machine.events import Key
from tests.boards.live import front_end
from tests.boards.rig import HOMES
from tests.support import Handheld, require

SKETCH = files("emulator.boards") / "arduino/m800_board/m800_board.ino"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
CORE = ARDUINO / "cores/arduino"
CORE_FILES = [
    *("wiring.c", "wiring_digital.c", "hooks.c", "main.cpp", "abi.cpp", "Print.cpp", "Tone.cpp"),
    *("HardwareSerial.cpp", "HardwareSerial0.cpp"),
]
AVR_GCC = [
    *(
        "avr-gcc",
        "-mmcu=atmega328p",
        "-Os",
        "-std=gnu++11",
        "-ffunction-sections",
        "-Wl,--gc-sections",
    ),
    *("-DF_CPU=16000000L", "-DARDUINO=10807", "-DDECIMAL_DIG=__DECIMAL_DIG__"),
    *("-I", CORE, "-I", ARDUINO / "variants/standard"),
]
KEYS = ["START", "UP", "DOWN", "E"]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    require("avr-gcc", "cc", CORE, Path("/usr/include/simavr"))
    folder = tmp_path_factory.mktemp("uno")

    def run(*command):
        subprocess.run(command, cwd=folder, check=True)

    harness = Path(__file__).with_name("uno_harness.c")
    run("cc", "-O2", "-Wall", harness, "-o", "harness", "-lsimavr", "-lelf")
    run(*AVR_GCC, "-w", "-c", *(CORE / name for name in CORE_FILES))
    for name, flags in {"press": [], "reed": ["-DREED_SWITCHES=1"]}.items():
        source = ["-Wall", "-Werror", "-include", "Arduino.h", "-x", "c++", str(SKETCH)]
        run(*AVR_GCC, *flags, *folder.glob("*.o"), *source, "-o", name)
    return folder


class Uno:
    """Its time passes only when a switch is set, so a busy machine changes nothing."""

    def __init__(self, harness):
        self._harness = harness
        self.buzzer_changes = 0

    def set(self, name, closed, milliseconds=20):
        place = (8, KEYS.index(name)) if name in KEYS else (int(name[1]) - 1, FILES.index(name[0]))
        print(*place, int(closed), milliseconds, file=self._harness.stdin, flush=True)
        self.buzzer_changes = int(self._harness.stdout.readline())

    def press(self, *names):
        for name in names:
            self.set(name, True, 14)
            self.set(name, False, 14)

    def idle(self):
        self.set("START", False, 5)


@contextmanager
def plugged_in(build, sketch):
    with ExitStack() as stack:
        board_end, host_end = os.openpty()
        stack.callback(os.close, board_end)
        stack.callback(os.close, host_end)
        device = Handheld(humans=2, language="en")
        host = stack.enter_context(front_end(device, "line", os.ttyname(host_end)))
        harness = subprocess.Popen(
            [build / "harness", build / sketch, str(board_end)],
            pass_fds=[board_end],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        yield Uno(stack.enter_context(harness)), host


def test_a_game_is_pressed_through_the_sketch(build):
    with plugged_in(build, "press") as (uno, host):
        uno.idle()
        uno.press("E1", "D1", "A5", "A4", "D1", "E1")
        host.until_text("0:1", uno.idle)
        host.until(lambda: uno.buzzer_changes > 10, uno.idle)


def test_every_switch_is_where_the_wiring_says(build):
    with plugged_in(build, "press") as (uno, host):
        uno.idle()
        for name in (*SQUARES[::9], *SQUARES[7:57:7], *KEYS):
            uno.press(name)
            press = Key[name] if name in KEYS else name
            host.until(lambda press=press: host.device.view.last_press == press, uno.idle)
        assert len(host.device.take_beeps()) == 20


def test_a_bouncing_switch_that_is_then_held_is_one_press(build):
    with plugged_in(build, "press") as (uno, host):
        uno.idle()
        for closed in [True, False] * 4:
            uno.set("G1", closed, 3)
        uno.set("G1", True, 300)
        uno.press("E3")
        host.until(lambda: host.device.view.last_press == "E3", uno.idle)
        assert (host.device.lcd.text, host.device.take_beeps()) == ("G1E3", ["key", "key"])


def test_stones_are_moved_on_the_sketch_with_reed_switches(build):
    with plugged_in(build, "reed") as (uno, host):
        for square in HOMES:
            uno.set(square, True, 0)
        host.until(lambda: host.board.senses_pieces, uno.idle)
        for origin, target in [("G1", "E3"), ("A5", "A4")]:
            uno.set(origin, False)
            uno.set(target, True)
            host.until_text(origin + target, uno.idle)
        assert host.device.position == "BBBB4/BBB5/BB6/8/B6W/4W1WW/5WWW/4WW1W w 2"

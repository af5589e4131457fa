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
        self.display = ("", "")

    def set(self, name, closed, milliseconds=20):
        place = (8, KEYS.index(name)) if name in KEYS else (int(name[1]) - 1, FILES.index(name[0]))
        print(*place, int(closed), milliseconds, file=self._harness.stdin, flush=True)
        changes, _, cells = self._harness.stdout.readline().partition(" ")
        self.buzzer_changes, self.display = int(changes), (cells[:16].rstrip(), cells[16:].rstrip())

    def press(self, *names):
        for name in names:
            self.set(name, True, 20)
            self.set(name, False, 20)

    def idle(self):
        self.set("START", False, 5)


@contextmanager
def plugged_in(build, sketch, backpack=0, held=()):
    with ExitStack() as stack:
        board_end, host_end = os.openpty()
        stack.callback(os.close, board_end)
        stack.callback(os.close, host_end)
        device = Handheld(humans=2, language="en")
        host = stack.enter_context(front_end(device, "line", os.ttyname(host_end)))
        harness = subprocess.Popen(
            [build / "harness", build / sketch, str(board_end), str(backpack)],
            pass_fds=[board_end],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        uno = Uno(stack.enter_context(harness))
        for name in held:
            uno.set(name, True, 0)
        uno.set("START", False, 100)  # It looks for a display first.
        yield uno, host


def test_a_game_is_pressed_through_the_sketch(build):
    with plugged_in(build, "press") as (uno, host):
        uno.press("E1", "D1", "A5", "A4", "D1", "E1")
        host.until_text("0:1", uno.idle)
        host.until(lambda: uno.buzzer_changes > 10, uno.idle)


@pytest.mark.parametrize("backpack", [0, 0x27], ids=["no display", "display"])
def test_every_switch_is_where_the_wiring_says(build, backpack):
    with plugged_in(build, "press", backpack) as (uno, host):
        for name in (*SQUARES[::9], *SQUARES[7:57:7], *KEYS):
            uno.press(name)
            press = Key[name] if name in KEYS else name
            host.until(lambda press=press: host.device.view.last_press == press, uno.idle)
        assert len(host.device.take_beeps()) == 20


def test_a_bouncing_switch_that_is_then_held_is_one_press(build):
    with plugged_in(build, "press") as (uno, host):
        for closed in [True, False] * 4:
            uno.set("G1", closed, 3)
        uno.set("G1", True, 300)
        uno.press("E3")
        host.until(lambda: host.device.view.last_press == "E3", uno.idle)
        assert (host.device.lcd.text, host.device.take_beeps()) == ("G1E3", ["key", "key"])


def test_stones_are_moved_on_the_sketch_with_reed_switches(build):
    with plugged_in(build, "reed", 0x3F, held=HOMES) as (uno, host):
        host.until(lambda: host.board.senses_pieces, uno.idle)
        for origin, target in [("G1", "E3"), ("A5", "A4")]:
            uno.set(origin, False)
            uno.set(target, True)
            host.until_text(origin + target, uno.idle)
        host.until(lambda: uno.display == ("A5A4", ""), uno.idle)
        assert host.device.position == "BBBB4/BBB5/BB6/8/B6W/4W1WW/5WWW/4WW1W w 2"


def test_the_square_to_press_blinks_on_the_display(build):
    with plugged_in(build, "press", 0x27) as (uno, host):

        def await_display(*rows):
            host.until(lambda: uno.display == rows, lambda: uno.set("START", False, 25))

        await_display("HALMA", "")
        host.device.press("G1", "E3", "A8", "C6", "DOWN", "E", "UP")
        for upper_row in ("A8C6", "  C6", "A8C6"):
            await_display(upper_row, "A8")
        uno.press("A8")  # Its row is also the display's data line.
        for upper_row in ("A8", "A8C6"):
            await_display(upper_row, "C6")


def test_the_board_test_learns_of_a_switch_that_is_stuck_from_the_start(build):
    with plugged_in(build, "press", held=["D4", "UP"]) as (uno, host):
        host.until(lambda: host.board.link.has_answered, uno.idle)
        host.board.start_test()
        test = host.board.test
        host.until(lambda: any("D4, UP are stuck" in it("en") for it in test.faults), uno.idle)

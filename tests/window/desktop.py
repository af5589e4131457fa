"""A real X screen with the real program on it, worked with real mouse and key events."""

import os
import subprocess
from contextlib import contextmanager

import pygame

from emulator.device.glyphs import FONT
from emulator.device.lcd import HEIGHT, WIDTH
from emulator.drawing.geometry import framed
from emulator.window.case.lcd import TEXT_LINE_ROWS, matrix_area
from emulator.window.layout import NATURAL_SIZE, layout_for
from firmware_sim.games.halma.variants import HALMA
from tests.support import eventually, require, started

_CHARACTERS = {frozenset(glyph): character for character, glyph in FONT.items()}


@contextmanager
def x_screen(size="1366x768"):
    """Yields the environment in which programs use it."""
    require("Xvfb", "xdotool", "import")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield os.environ | {"DISPLAY": f":{int(server.stdout.readline())}"}
        finally:
            server.terminate()


@contextmanager
def window_manager(environment):
    """Full screen is a request to one."""
    require("openbox")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["openbox"], env=environment, **quiet) as manager:
        try:
            desktops = ["xdotool", "get_num_desktops"]
            eventually(lambda: subprocess.run(desktops, env=environment, **quiet).returncode == 0)
            yield
        finally:
            manager.terminate()


@contextmanager
def open_window(environment, folder, *arguments):
    memory = folder / "memory.json"
    with started("--memory", memory, *arguments, env=environment, cwd=folder) as process:
        try:
            yield OnScreen(environment, folder, process)
        finally:
            process.kill()


class OnScreen:
    def __init__(self, environment, folder, process):
        self.process = process
        self.layout = layout_for(NATURAL_SIZE)
        self._environment = environment
        self._photo = folder / "screen.bmp"
        self.id = eventually(self._find)
        self.xdotool("windowfocus", self.id)

    def _find(self):
        assert self.process.poll() is None, self.process.stderr.read()
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).strip()

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True).stdout

    def _moving_to(self, spot):
        return "mousemove", "--window", self.id, round(spot[0]), round(spot[1])

    def click(self, spot):
        self.xdotool(*self._moving_to(spot), "click", "--delay", 0, 1)

    def square(self, name, rules=HALMA):
        case = self.layout.case
        return framed(rules.board, tuple(case.board), margin=case.board_margin).centre(name)

    def drag(self, origin, target):
        start, end = (self._moving_to(self.square(name)) for name in (origin, target))
        self.xdotool(*start, "mousedown", 1, *end, "mouseup", 1)

    def resize(self, size):
        self.xdotool("windowsize", "--sync", self.id, *size)
        self.layout = layout_for(size)

    def photograph(self):
        command = ["import", "-window", self.id, f"bmp3:{self._photo}"]
        subprocess.run(command, env=self._environment, check=True)
        return pygame.image.load(self._photo)

    def read_lcd(self):
        """The text line, from the screen's pixels. A blinking square may be missing."""
        photo, case = self.photograph(), self.layout.case
        matrix = matrix_area(case, WIDTH, HEIGHT if case.is_whole else TEXT_LINE_ROWS)
        pitch = matrix.width / WIDTH
        left, top = matrix.left, matrix.bottom - HEIGHT * pitch

        def character(column):
            dots = ((x, y) for x in range(5) for y in range(8))
            spots = {
                (x, y): (left + (column + x + 0.4) * pitch, top + (73.4 + y) * pitch)
                for x, y in dots
            }
            dark = frozenset(
                dot for dot, (x, y) in spots.items() if photo.get_at((int(x), int(y))).g < 100
            )
            return _CHARACTERS.get(dark, "~")

        return "".join(character(10 + 6 * place) for place in range(12)).rstrip()

    def await_lcd(self, text):
        eventually(lambda: self.read_lcd() == text)

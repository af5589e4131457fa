"""Presses keys on the real window and watches its LCD, from the X server's side."""

import statistics
import time
from pathlib import Path
from random import Random

from Xlib import XK, X, display
from Xlib.ext import xtest

from emulator.device.lcd import HEIGHT, WIDTH
from emulator.window.case.lcd import matrix_area
from emulator.window.layout import NATURAL_SIZE, layout_for
from tests.support import eventually

SCREEN = 1366, 768
MATRIX = matrix_area(layout_for(NATURAL_SIZE).case, WIDTH, HEIGHT).move(
    *((a - b) // 2 for a, b in zip(SCREEN, NATURAL_SIZE, strict=True))
)
PITCH, ROW, COLUMNS = MATRIX.width // WIDTH, 76, slice(10, 82)


def text_line_of(device):
    """What `Observer.text_line` sees of a window that shows the same."""
    return [bool(dot) for dot in device.lcd.dots[ROW][COLUMNS]]


class Observer:
    def __init__(self, name):
        self.display = display.Display(name)
        self.tap("Shift_L")

    def windows(self):
        children = self.display.screen().root.query_tree().children
        return [child for child in children if child.get_attributes().map_state == X.IsViewable]

    def focus(self):
        for window in eventually(self.windows):
            window.set_input_focus(X.RevertToParent, X.CurrentTime)

    def text_line(self):
        """Which dots are dark in a row through the LCD's characters, short of the hourglass."""
        left, top = MATRIX.left, MATRIX.top + ROW * PITCH
        root = self.display.screen().root
        pixels = root.get_image(left, top, WIDTH * PITCH, 1, X.ZPixmap, 2**32 - 1).data
        return [green < 100 for green in pixels[1 :: 4 * PITCH]][COLUMNS]

    def seconds_until_change(self, action):
        before, start = self.text_line(), time.perf_counter()
        result = action()
        while self.text_line() == before:
            time.sleep(0.0005)
        return time.perf_counter() - start, result

    def tap(self, keys):
        """A key, or a chord such as Control_L+l."""
        codes = [self.display.keysym_to_keycode(XK.string_to_keysym(it)) for it in keys.split("+")]
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
            for code in order:
                xtest.fake_input(self.display, kind, code)
        self.display.sync()

    def press_delays(self, count, pause=0.02):
        """START opens and closes the menu in every state."""
        chance, delays = Random(1), []
        for _ in range(count):
            time.sleep(pause + chance.random() / 50)
            delays.append(1000 * self.seconds_until_change(lambda: self.tap("F2"))[0])
        return _summary(delays)

    def resize_delays(self, count):
        """From giving the window a larger size until its new corner is painted."""
        (window,), delays = self.windows(), []
        for step in range(count, -1, -1):
            width, height = NATURAL_SIZE[0] - 6 * step, NATURAL_SIZE[1] - 3 * step
            start = time.perf_counter()
            window.configure(width=width, height=height)
            while not any(window.get_image(width - 1, height - 1, 1, 1, X.ZPixmap, 2**24 - 1).data):
                time.sleep(0.0005)
            delays.append(1000 * (time.perf_counter() - start))
            time.sleep(0.1)
        return _summary(delays[1:])  # The first step has only made it small.


def _summary(delays):
    return (
        f"median {statistics.median(delays):.0f} ms, slowest of {len(delays)} {max(delays):.0f} ms"
    )


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

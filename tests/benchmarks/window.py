"""The real window's speed, seen from the X server: python -m tests.benchmarks.window"""

import functools
import math
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import psutil
from Xlib import XK, X, display
from Xlib.ext import xtest

from emulator.window.layout import SIZE_WITH_PANEL, Layout
from tests.benchmarks import is_quick
from tests.support import eventually, humans, started
from tests.window.desktop import x_screen

SCREEN = 1366, 768
BEZEL = Layout(SIZE_WITH_PANEL, has_panel=True).bezel.move(
    *((a - b) // 2 for a, b in zip(SCREEN, SIZE_WITH_PANEL, strict=True))
)


class Observer:
    def __init__(self, name):
        self.display = display.Display(name)
        self.tap("Shift_L")

    def windows(self):
        children = self.display.screen().root.query_tree().children
        return [child for child in children if child.get_attributes().map_state == X.IsViewable]

    def text_line(self):
        """A strip of pixels through the LCD's characters, short of the hourglass."""
        root = self.display.screen().root
        return root.get_image(BEZEL.left + 60, BEZEL.bottom - 44, 280, 8, X.ZPixmap, 2**32 - 1).data

    def seconds_until_change(self, action):
        before, start = self.text_line(), time.perf_counter()
        result = action()
        while self.text_line() == before:
            time.sleep(0.0005)
        return time.perf_counter() - start, result

    def tap(self, key):
        code = self.display.keysym_to_keycode(XK.string_to_keysym(key))
        for kind in (X.KeyPress, X.KeyRelease):
            xtest.fake_input(self.display, kind, code)
        self.display.sync()

    def press_delays(self, count, pause=0.02):
        """START opens and closes the menu in every state."""
        chance, delays = Random(1), []
        for _ in range(count):
            time.sleep(pause + chance.random() / 50)
            delays.append(1000 * self.seconds_until_change(lambda: self.tap("F2"))[0])
        return f"median {statistics.median(delays):.0f} ms, slowest of {count} {max(delays):.0f} ms"


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def idle_share(process, scale):
    time.sleep(1.5 * scale)
    return psutil.Process(process.pid).cpu_percent(6 * scale)


def wait_for_compiler(process, cache):
    eventually(lambda: any(cache.rglob("_search-*.code")))
    eventually(lambda: psutil.Process(process.pid).cpu_percent(0.5) < 10)


def measure(environment, folder, scale):
    """`scale` shortens the waits and the series of presses."""
    observer = Observer(environment["DISPLAY"])
    many, few = math.ceil(60 * scale), math.ceil(10 * scale)
    for run in ("first run", "later run"):
        memory = folder / f"{run}.json"
        start = time.perf_counter()
        seconds, process = observer.seconds_until_change(
            lambda memory=memory: started("--memory", memory, "--level=10", env=environment)
        )
        print(f"{run}: window up in {seconds:.2f} s")
        with process:
            try:
                if run == "first run":
                    wait_for_compiler(process, folder)
                    print(f"  engine compiled after {time.perf_counter() - start:.0f} s")
                time.sleep(3 * scale)
                for window in eventually(observer.windows):
                    window.set_input_focus(X.RevertToParent, X.CurrentTime)
                print(f"  press, idle: {observer.press_delays(many)}")
                print(f"  press after a pause: {observer.press_delays(few, pause=1.2 * scale)}")
                print(f"  idle: {idle_share(process, scale):.1f}% of a core")
                observer.tap("F3")
                time.sleep(0.2)
                print(f"  press, engine thinking: {observer.press_delays(many)}")
                time.sleep(4 * scale)
                print(f"  idle, a prompt blinking: {idle_share(process, scale):.1f}% of a core")
                print(f"  peak memory: {peak_megabytes(process):.0f} MB")
            finally:
                process.kill()
        eventually(lambda: not observer.display.screen().root.query_tree().children)


def measure_chess(environment, folder, scale):
    """With a clock running, and during the review of a game of 200 random plies."""
    observer, chance, device = Observer(environment["DISPLAY"]), Random(3), humans(game="chess")
    while len(device.moves) < 200 * scale and not device.result:
        device.play(chance.choice(device.legal_moves))
    device.evaluate()  # So that the engine is compiled.
    memory = folder / "chess.json"
    memory.write_text(device.save_state())
    start = functools.partial(started, "--memory", memory, "--clock=60", env=environment)
    seconds, process = observer.seconds_until_change(start)
    with process:
        try:
            used = sum(psutil.Process(process.pid).cpu_times()[:2])
            print(f"chess: window up in {seconds:.2f} s, after {used:.2f} s of processor time")
            time.sleep(10 * scale)
            for window in eventually(observer.windows):
                window.set_input_focus(X.RevertToParent, X.CurrentTime)
            print(f"  idle, a clock running: {idle_share(process, scale):.1f}% of a core")
            print(f"  press, idle: {observer.press_delays(math.ceil(60 * scale))}")
            observer.tap("F9")
            print(f"  press, reviewing: {observer.press_delays(math.ceil(60 * scale))}")
        finally:
            process.kill()


if __name__ == "__main__":
    scale = 0.03 if is_quick() else 1
    with tempfile.TemporaryDirectory() as scratch, x_screen() as screen:
        measure(screen | {"M800_CACHE_DIR": scratch}, Path(scratch), scale)
        measure_chess(screen, Path(scratch), scale)

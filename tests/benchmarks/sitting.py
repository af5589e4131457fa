"""One window through every game, with a cold compile cache and then a warm one:
python -m tests.benchmarks.sitting

In each game level 10 makes a move. While it is awaited, START opens and closes the menu.
"""

import math
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from emulator.device.memory import read_memory
from emulator.device.power_on import recalled
from emulator.device.view import View
from firmware_sim.games import LISTINGS, listing_of
from tests.benchmarks import is_quick
from tests.benchmarks.observer import Observer, peak_megabytes, text_line_of
from tests.support import PATIENCE, eventually, humans, started
from tests.window.desktop import x_screen

TOUR = *LISTINGS, listing_of("four")
"""It ends with the largest tables, on top of all the engines' code."""
SEED = 1
SECONDS_BETWEEN_PRESSES = 0.5


class Sitting:
    def __init__(self, observer, process, memory):
        self._observer, self._memory = observer, memory
        self._process = psutil.Process(process.pid)
        self.delays = []
        """From a press to the LCD: the time, and the processor time of the window meanwhile."""
        self._menu = text_line_of(humans("START"))
        eventually(memory.exists)
        observer.focus()
        eventually(lambda: 0 < sum(observer.text_line()) < len(self._menu))  # The first picture.

    def view(self):
        return View.of(read_memory(self._memory, recalled)[0])

    def choose(self, listing):
        self._press_until(lambda view: view.in_menu, "F2")
        self._press("Return")
        self._press_until(lambda view: view.scene.text == listing.title.english, "Down")
        self._press_until(lambda view: not view.in_menu, "Return")
        assert self.view().game == listing.names[0]

    def let_the_engine_move(self):
        """A move from a book does not count."""
        while True:
            view = self.view()
            is_by_heart = view.rules.book_move(view.position, view.settings.level, SEED)
            while self.view().scene.hourglass:
                self._timed_press(opens=True)
                self._timed_press(opens=False)
            if not is_by_heart:
                return
            self._press("Return")

    def _timed_press(self, opens):
        before, start = self._processor_seconds(), time.perf_counter()
        self._observer.tap("F2")
        while (self._observer.text_line() == self._menu) != opens:
            assert time.perf_counter() < start + PATIENCE
            time.sleep(0.002)
        self.delays.append((time.perf_counter() - start, self._processor_seconds() - before))
        time.sleep(SECONDS_BETWEEN_PRESSES)
        eventually(lambda: self.view().in_menu == opens)

    def _processor_seconds(self):
        return sum(self._process.cpu_times()[:2])

    def _press(self, key):
        before = self.view().scene
        self._observer.tap(key)
        eventually(lambda: self.view().scene != before)

    def _press_until(self, is_reached, key):
        while not is_reached(self.view()):
            self._press(key)


def spread(seconds):
    ordered = sorted(1000 * each for each in seconds)
    median, high = statistics.median(ordered), ordered[math.ceil(0.99 * len(ordered)) - 1]
    return f"median {median:.0f} ms, 99% within {high:.0f} ms, slowest {ordered[-1]:.0f} ms"


def sit(environment, memory, listings, level):
    options = "--memory", memory, "--humans=0", f"--level={level}", f"--seed={SEED}"
    observer = Observer(environment["DISPLAY"])
    with started(*options, env=environment) as process:
        try:
            sitting = Sitting(observer, process, memory)
            for number, listing in enumerate(listings):
                if number:
                    sitting.choose(listing)
                sitting.let_the_engine_move()
                print(f"  {listing.names[0]}: peak {peak_megabytes(process):.0f} MB", flush=True)
        finally:
            process.kill()
    eventually(lambda: not observer.windows())
    if sitting.delays:
        waits, work = zip(*sitting.delays, strict=True)
        print(f"  {len(waits)} presses: {spread(waits)}\n  in processor time: {spread(work)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, x_screen() as screen:
        if is_quick():
            sit(screen, Path(scratch, "memory.json"), (LISTINGS[0], LISTINGS[-1]), level=1)
        else:
            for cache in ("cold", "warm"):
                print(f"{cache} cache")
                sit(screen | {"M800_CACHE_DIR": scratch}, Path(scratch, cache), TOUR, level=10)

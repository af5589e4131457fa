"""One window through every game and activity: python -m tests.benchmarks.sitting

In each game the coach is on, and level 10 replies to a move. While that is awaited, START opens and
closes the menu. On each game's usual board there follow a hint, the review, the analysis board, a
puzzle, a lesson and some sheets.
"""

import argparse
import math
import statistics
import tempfile
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import psutil

from emulator.device.memory import read_memory
from emulator.device.power_on import recalled
from emulator.device.view import View
from emulator.progress.lessons import TAUGHT
from firmware_sim.core.checking import Choose
from firmware_sim.games import LISTINGS, listing_of
from firmware_sim.machine.scene import Situation
from tests.benchmarks.observer import Observer, peak_megabytes, text_line_of
from tests.support import PATIENCE, eventually, humans, started
from tests.window.desktop import x_screen

TOUR = *LISTINGS, listing_of("four")
"""It ends with the largest tables, on top of all the engines' code."""
SEED = 1
SECONDS_BETWEEN_PRESSES = 1
SECONDS_OF_ANALYSIS = 1.5
"""Of processor time."""


@lru_cache(maxsize=1)
def view_of(state):
    return View.of(recalled(state)[0])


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
        self._tap("F10")

    def view(self):
        return read_memory(self._memory, view_of)

    def choose(self, listing):
        self._press_until(lambda view: view.in_menu, "F2")
        self._press("Return")
        self._press_until(lambda view: view.scene.text == listing.title("en"), "Down")
        self._press_until(lambda view: not view.in_menu, "Return")
        assert self.view().game == listing.names[0]

    def let_the_engine_move(self):
        """Play until it has had to search. A move from a book does not count."""
        has_searched = False
        while not (has_searched and self.view().is_entering):
            if (view := self.view()).is_entering:
                self._type_a_move(view)
                eventually(lambda ply=view.history.ply: self.view().history.ply > ply)
            view = self.view()
            has_searched |= not view.rules.book_move(view.position, view.settings.level, SEED)
            while self.view().scene.hourglass:
                self._timed_press(opens=True)
                self._timed_press(opens=False)
            while self.view().scene.prompted:
                self._tap("Return")

    def use_the_activities(self):
        while self.view().scene.situation is not Situation.SHOWING_HINT:
            self._tap("F4")
        self._tap("Escape", "F9", "Escape")
        self._observer.tap("Control_L+l")
        self._type_a_move(self.view())
        eventually(lambda: self.view().history.continuations)
        end = self._processor_seconds() + SECONDS_OF_ANALYSIS
        eventually(lambda: self._processor_seconds() > end or self._is_idle())
        self._tap("Control_L+l")
        for topic in ("Puzzles", "Lessons"):
            in_the_game = self._observer.text_line()
            self._press("F2")
            self._press_until(lambda view, topic=topic: view.scene.text == topic, "Up")
            self._tap("Return", "Return")
            assert self._observer.text_line() != in_the_game
            self._tap("F4", "Control_L+n", "Escape")  # The start sheet puts the problem away.
        self._tap("F1", "Escape", "Control_L+o", "Escape")

    def _type_a_move(self, view):
        move = min(view.moves, key=lambda move: (len(move.path), str(move)))
        for character in " ".join(move.path).lower() + " ":
            self._observer.tap("space" if character == " " else character)
        if isinstance(view.rules.press(view.position, (), move.origin), Choose):
            self._observer.tap("Return")

    def _tap(self, *keys):
        """After each key, wait for all the work that it has caused."""
        for key in keys:
            self._observer.tap(key)
            eventually(self._is_idle)

    def _is_idle(self):
        """Whether no thread wants the processor, at several looks in a row."""
        for _ in range(4):
            time.sleep(0.05)
            threads = Path(f"/proc/{self._process.pid}/task").glob("*/stat")
            with suppress(OSError):
                if not any(") R " in thread.read_text() for thread in threads):
                    continue
            return False
        return True

    def _timed_press(self, opens):
        before, start = self._processor_seconds(), time.perf_counter()
        self._observer.tap("F2")
        while (self._observer.text_line() == self._menu) != opens:
            assert time.perf_counter() < start + PATIENCE
            time.sleep(0.004)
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
        for _ in range(2 * len(LISTINGS)):
            if is_reached(self.view()):
                return
            self._press(key)
        raise AssertionError(f"{key} leads nowhere from {self.view().scene.text}")


def spread(seconds):
    ordered = sorted(1000 * each for each in seconds)
    median, high = statistics.median(ordered), ordered[math.ceil(0.99 * len(ordered)) - 1]
    return f"median {median:.0f} ms, 99% within {high:.0f} ms, slowest {ordered[-1]:.0f} ms"


def sit(environment, memory, listings, level):
    options = "--memory", memory, "--lang=en", f"--level={level}", f"--seed={SEED}"
    observer = Observer(environment["DISPLAY"])
    with started(*options, env=environment, cwd=memory.parent) as process:
        try:
            sitting = Sitting(observer, process, memory)
            for number, listing in enumerate(listings):
                if number:
                    sitting.choose(listing)
                sitting.let_the_engine_move()
                if listing.names[0] in TAUGHT:
                    sitting.use_the_activities()
                print(f"  {listing.names[0]}: peak {peak_megabytes(process):.0f} MB", flush=True)
        finally:
            process.kill()
    eventually(lambda: not observer.windows())
    if sitting.delays:
        waits, work = zip(*sitting.delays, strict=True)
        print(f"  {len(waits)} presses: {spread(waits)}\n  in processor time: {spread(work)}")


if __name__ == "__main__":
    command = argparse.ArgumentParser()
    command.add_argument("--quick", action="store_true", help="only show that it works")
    command.add_argument("--cold", action="store_true", help="begin with an empty compile cache")
    given = command.parse_args()
    with tempfile.TemporaryDirectory() as scratch, x_screen() as screen:
        cache = {"M800_CACHE_DIR": scratch} if given.cold else {}
        tour, level = ((LISTINGS[0], LISTINGS[-1]), 1) if given.quick else (TOUR, 10)
        sit(screen | cache, Path(scratch, "memory.json"), tour, level)

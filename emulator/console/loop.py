"""The loop of the text front ends: obey a line, then show what has come of it."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from emulator.app.stopwatch import Stopwatch
from emulator.device.script import Wait
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text

_TICK_SECONDS = 0.008
"""Often enough for a physical board."""

_AT_LINE = Text("line {number}: {cause}")

_Step = TypeVar("_Step")


class Interpreter(Protocol[_Step]):
    """What the loop drives: the bare device for a script, or the application for the terminal."""

    def parse(self, line: str) -> Sequence[_Step | Wait]:
        """The steps that a line asks for. Raises `MalformedError`."""

    def obey(self, step: _Step) -> None: ...

    def interrupts(self, step: _Step) -> bool:
        """Whether the step is taken at once, even while the computer is thinking."""

    def tick(self, milliseconds: int) -> None: ...

    def wait(self) -> None:
        """Block until `is_working` is over, without letting time pass."""

    @property
    def is_working(self) -> bool:
        """Whether an answer is due only after a search or another job has ended."""

    @property
    def state(self) -> object:
        """Whatever is worth showing again when it changes by itself."""

    def show(self) -> None: ...

    def reject(self, error: MalformedError) -> None:
        """Tell of a bad line, or raise the error to end the loop."""


class Loop(Generic[_Step]):
    """Obeys lines in virtual time. The computer decides before anything else happens."""

    def __init__(self, interpreter: Interpreter[_Step]) -> None:
        self._interpreter = interpreter

    def run(self, lines: Iterable[str]) -> None:
        self._answer()
        for number, line in enumerate(self._arriving(lines), start=1):
            try:
                self._obey(self._interpreter.parse(line))
            except MalformedError as error:
                cause = _AT_LINE.given(number=number, cause=error.cause)
                self._interpreter.reject(MalformedError(cause))

    def _obey(self, steps: Sequence[_Step | Wait]) -> None:
        for step in steps:
            if isinstance(step, Wait):
                self._wait()
                self._pass_time(step.milliseconds)
                continue
            if not self._interpreter.interrupts(step):
                self._wait()
            self._interpreter.obey(step)
        if steps:
            self._answer()

    def _arriving(self, lines: Iterable[str]) -> Iterable[str]:
        return lines

    def _wait(self) -> None:
        self._interpreter.wait()

    def _pass_time(self, milliseconds: int) -> None:
        self._interpreter.tick(milliseconds)

    def _answer(self) -> None:
        self._wait()
        self._interpreter.show()


class LiveLoop(Loop[_Step]):
    """Obeys lines in real time. A board or the engine may change things between two of them."""

    def __init__(self, interpreter: Interpreter[_Step], *, shows_work: bool = False) -> None:
        """With `shows_work` a line is answered at once, and again when the work has ended."""
        super().__init__(interpreter)
        self._shows_work = shows_work
        self._stopwatch = Stopwatch()
        self._shown = interpreter.state

    def _arriving(self, lines: Iterable[str]) -> Iterator[str]:
        arrivals = in_background(lines)
        while True:
            self._keep_up()
            with suppress(queue.Empty):
                match arrivals.get(timeout=_TICK_SECONDS):
                    case str(line):
                        yield line
                    case Exception() as error:
                        raise error
                    case None:
                        self._wait()
                        self._keep_up()
                        return

    def _wait(self) -> None:
        """Wait for the computer, and listen to the board meanwhile: a stone may travel on."""
        while self._interpreter.is_working:
            time.sleep(_TICK_SECONDS / 4)
            self._interpreter.tick(self._stopwatch.lap())

    def _pass_time(self, milliseconds: int) -> None:
        end = time.monotonic() + milliseconds / 1000
        while time.monotonic() < end:
            self._keep_up()
            time.sleep(_TICK_SECONDS)

    def _answer(self) -> None:
        if not self._shows_work:
            self._wait()
        self._interpreter.show()
        self._shown = self._interpreter.state

    def _keep_up(self) -> None:
        self._interpreter.tick(self._stopwatch.lap())
        if self._interpreter.state != self._shown:
            self._answer()


def in_background(lines: Iterable[str]) -> "queue.Queue[str | Exception | None]":
    """A queue that a thread fills with the lines, then with None or the error that ended them."""
    arrivals: queue.Queue[str | Exception | None] = queue.Queue(maxsize=100)

    def read() -> None:
        try:
            for line in lines:
                arrivals.put(line)
        except Exception as error:
            arrivals.put(error)
        else:
            arrivals.put(None)

    threading.Thread(target=read, name="input", daemon=True).start()
    return arrivals

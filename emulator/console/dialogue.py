"""The loop of the text front ends: obey a line, then show the device."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from emulator.app.attachment import SERVICE_INTERVAL, Attachment
from emulator.app.stopwatch import Stopwatch
from emulator.device.device import Device
from emulator.device.keypad import KEY_NAMES
from emulator.device.script import Wait, Word, parse_line
from emulator.engine_host.loading import import_numpy
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.machine.events import Key

_AT_LINE = Text("line {number}: {cause}")

_INTERRUPTING_KEYS = (Key.SWAP, Key.DOWN, Key.START, Key.ESC)


class Dialogue:
    """Time is virtual, and the computer decides before anything else happens."""

    def __init__(self, device: Device, show: Callable[[], None]) -> None:
        self.device = device
        self._show = show

    def run(self, lines: Iterable[str], explain: Callable[[], None] | None = None) -> None:
        """With `explain`, a line may also say `help`."""
        self._answer()
        for number, line in enumerate(self._arriving(lines), start=1):
            if explain and line.strip().lower() == "help":
                explain()
                continue
            try:
                self._obey(parse_line(line))
            except MalformedError as error:
                self._reject(MalformedError(_AT_LINE.given(number=number, cause=error.cause)))

    def _arriving(self, lines: Iterable[str]) -> Iterable[str]:
        return lines

    def _reject(self, error: MalformedError) -> None:
        raise error from None

    def _obey(self, words: list[Word]) -> None:
        for word in words:
            self._prepare_for(word)
            if isinstance(word, Wait):
                self._pass_time(word.milliseconds)
            else:
                self.device.press(word)
        if words:
            self._answer()

    def _prepare_for(self, word: Word) -> None:
        self.device.wait()

    def _pass_time(self, milliseconds: int) -> None:
        self.device.tick(milliseconds)

    def _answer(self) -> None:
        self.device.wait()
        self._show()


class LiveDialogue(Dialogue):
    """Time is real, and a board or the engine may change things between two lines.

    With `complain`, a person is typing: a bad word is no reason to stop, the hourglass is shown,
    and keys can interrupt the search.
    """

    def __init__(
        self,
        device: Device,
        show: Callable[[], None],
        board: Attachment | None,
        complain: Callable[[MalformedError], None] | None = None,
    ) -> None:
        super().__init__(device, show)
        import_numpy()
        self._board = board
        self._complain = complain
        self._stopwatch = Stopwatch()
        self._shown = device.view

    def _arriving(self, lines: Iterable[str]) -> Iterator[str]:
        arrivals = _in_background(lines)
        while True:
            self._keep_up()
            with suppress(queue.Empty):
                match arrivals.get(timeout=SERVICE_INTERVAL):
                    case str(line):
                        yield line
                    case Exception() as error:
                        raise error
                    case None:
                        self._prepare_for(Wait(0))
                        self._keep_up()
                        return

    def _reject(self, error: MalformedError) -> None:
        (self._complain or super()._reject)(error)

    def _prepare_for(self, word: Word) -> None:
        is_key = isinstance(word, str) and KEY_NAMES.get(word.upper()) in _INTERRUPTING_KEYS
        if not (self._complain and is_key):
            self._let_computer_decide()

    def _pass_time(self, milliseconds: int) -> None:
        end = time.monotonic() + milliseconds / 1000
        while time.monotonic() < end:
            self._keep_up()
            time.sleep(SERVICE_INTERVAL)

    def _answer(self) -> None:
        if not self._complain:
            self._let_computer_decide()
        self._shown = self.device.view
        self._show()

    def _let_computer_decide(self) -> None:
        """The board is still listened to meanwhile: its stone may travel on."""
        while self.device.view.scene.hourglass:
            time.sleep(SERVICE_INTERVAL / 4)
            self._service()

    def _service(self) -> None:
        self.device.tick(self._stopwatch.lap())
        if self._board:
            self._board.service()

    def _keep_up(self) -> None:
        self._service()
        view = self.device.view
        still_thinking = view.scene.hourglass and self._shown.scene.hourglass
        # The scene outlasts the seconds of a clock, which are no reason to print it all again.
        if view.scene is not self._shown.scene and not still_thinking:
            self._answer()


def _in_background(lines: Iterable[str]) -> "queue.Queue[str | Exception | None]":
    """The lines, then None or the error that ended them."""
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

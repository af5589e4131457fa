"""A simulated board, running in real time at the end of a cable that can be pulled."""

import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from emulator.boards.simulators.desk import Desk
from emulator.boards.simulators.pseudo_terminal import PseudoTerminal
from emulator.boards.simulators.simulator import Simulator
from firmware_sim.core.board import Square
from firmware_sim.core.rules import Rules

_CYCLE = 0.005


class Bench(Desk):
    """`tell` is given each change of the board's lights and its text."""

    def __init__(self, board: Simulator, rules: Rules, tell: Callable[[str], None]) -> None:
        super().__init__(board, rules)
        self._tell = tell
        self._folder = tempfile.TemporaryDirectory(prefix="m800-")
        self.port = Path(self._folder.name, "board")
        """A link that outlasts `unplug`, which the pseudo-terminal's own name does not."""
        self._cable: PseudoTerminal | None = PseudoTerminal(self.port)
        self.terminal = self._cable.path
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="simulator", daemon=True)

    def switch_on(self) -> None:
        self._thread.start()

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def unplug(self) -> None:
        with self.lock:
            if self._cable:
                self._cable.close()
                self._cable = None

    def plug_in(self) -> None:
        with self.lock:
            if not self._cable:
                self.board.power_on()
                self._cable = PseudoTerminal(self.port)

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
        self.unplug()
        self._folder.cleanup()

    def _run(self) -> None:
        told_lights: set[Square] = set()
        told_text = ""
        while not self._closing.wait(_CYCLE):
            with self.lock:
                if self._cable:
                    self._cable.write(self.board.exchange(self._cable.read(), time.monotonic()))
                lights, text = self._lit_squares(), self.board.text
            if set(lights) != told_lights:
                self._tell(f"Lights: {' '.join(lights) or 'off'}")
            if text != told_text:
                self._tell(f"LCD: {text or 'off'}")
            told_lights, told_text = set(lights), text

    def _lit_squares(self) -> list[Square]:
        """Those with a piece come first, so that a prompted move reads as it is typed."""
        return sorted(self.lights, key=lambda at: (self.sensor(at) not in self.board.men, at))

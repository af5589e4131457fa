"""A simulated board in real time on a pseudo-terminal, whose cable can be pulled. Needs POSIX."""

import os
import pty
import tempfile
import threading
import time
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from emulator.boards.simulators.simulator import Simulator
from emulator.boards.simulators.tabletop import Tabletop
from emulator.boards.transports.serial_ports import SIMULATOR_FOLDER, SIMULATOR_PORT
from firmware_sim.core.board import Square
from firmware_sim.core.rules import Rules

_CYCLE = 0.005


class PseudoTerminal:
    """The board's end of a cable. `link` leads to the host's end while it is open."""

    def __init__(self, link: Path) -> None:
        # The host's end stays open here too; otherwise ours would fail until a host came.
        self._board_end, self._host_end = pty.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self._board_end, False)
        self.path = os.ttyname(self._host_end)
        self._link = link
        link.symlink_to(self.path)

    def read(self) -> bytes:
        """What has come, without waiting."""
        try:
            return os.read(self._board_end, 4096)
        except BlockingIOError:
            return b""

    def write(self, data: bytes) -> None:
        """Write without waiting. As on a real cable, what nobody reads is lost."""
        with suppress(BlockingIOError):
            os.write(self._board_end, data)

    def close(self) -> None:
        self._link.unlink()
        os.close(self._board_end)
        os.close(self._host_end)


class PtyTabletop(Tabletop):
    """Runs a board on a thread, and gives `tell` each change of its lights and its text."""

    def __init__(
        self, kind: str, board: Simulator, rules: Rules, tell: Callable[[str], None]
    ) -> None:
        super().__init__(board, rules)
        self._tell = tell
        self._folder = tempfile.TemporaryDirectory(prefix=f"{SIMULATOR_FOLDER}{kind}-")
        self.port = Path(self._folder.name, SIMULATOR_PORT)
        """A link that outlasts `unplug`, which the pseudo-terminal's own name does not."""
        self._cable: PseudoTerminal | None = PseudoTerminal(self.port)
        self.terminal = self._cable.path
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="simulator", daemon=True)

    def switch_on(self) -> None:
        self._thread.start()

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
        """The lit squares, those with a piece first, so that a prompt reads as it is typed."""
        return sorted(self.lights, key=lambda at: (self.sensor(at) not in self.board.pieces, at))

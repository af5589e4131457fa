"""Home-made boards: one with squares to press, and one with reed switches."""

from emulator.boards.drivers.driver import Sensing
from emulator.boards.simulators.simulator import Simulator
from emulator.boards.squares import FILES
from firmware_sim.machine.events import Key

_LONGEST_LINE = 1000


class LineBoard(Simulator):
    def power_on(self) -> None:
        super().power_on()
        self._heard = b""
        self._unsaid: list[str] = []
        self._greet()

    @property
    def keys(self) -> tuple[Key, ...]:
        return tuple(Key)

    def press(self, key: Key) -> None:
        self.say(f"KEY {key.name}")

    def say(self, line: str) -> None:
        self._unsaid.append(line)

    def exchange(self, heard: bytes, now: float) -> bytes:
        *lines, rest = (self._heard + heard).split(b"\n")
        self._heard = rest[-_LONGEST_LINE:]
        for line in lines:
            word, _, argument = line.decode("ascii", "replace").strip().partition(" ")
            if word == "HELLO":
                self._greet()
            elif word == "LCD":
                self.text = argument
            elif word == "LIGHT":
                self.lights = frozenset(argument.split())
        said, self._unsaid = self._unsaid, []
        return "".join(f"{line}\r\n" for line in said).encode()

    def _greet(self) -> None:
        self.say("BOARD m800 simulator")


class PressBoard(LineBoard):
    """A board whose squares are pressed. It has as many as the game needs."""

    sensing = Sensing.PRESSES


class ReedBoard(LineBoard):
    sensing = Sensing.PRESENCE
    _scanned: int | None

    def exchange(self, heard: bytes, now: float) -> bytes:
        said = super().exchange(heard, now)
        scan = sum(1 << FILES.index(at[0]) + 8 * (int(at[1]) - 1) for at in self.pieces)
        before, self._scanned = self._scanned, scan
        return said + f"SCAN {scan:016X}\r\n".encode() * (scan != before)

    def _greet(self) -> None:
        super()._greet()
        self._scanned = None

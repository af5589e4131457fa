"""Home-made boards: one with squares to press, and one with reed switches."""

from emulator.boards.grid import FILES
from emulator.boards.simulators.simulator import Simulator

_LONGEST_LINE = 1000


class LineBoard(Simulator):
    def power_on(self) -> None:
        super().power_on()
        self._heard = b""
        self._unsaid: list[str] = []
        self._greet()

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
    """It has as many squares as the game needs, and does not know where the stones are."""


class ReedBoard(LineBoard):
    def exchange(self, heard: bytes, now: float) -> bytes:
        if self._scan() != self._scanned:
            self._report()
        return super().exchange(heard, now)

    def _greet(self) -> None:
        super()._greet()
        self._report()

    def _report(self) -> None:
        self._scanned = self._scan()
        self.say(f"SCAN {self._scanned:016X}")

    def _scan(self) -> int:
        return sum(1 << FILES.index(at[0]) + 8 * (int(at[1]) - 1) for at in self.stones)

"""A Certabo board, with the noise that real ones have on their empty squares."""

import random

from emulator.boards.grid import SQUARES
from emulator.boards.simulators.simulator import Simulator
from emulator.view import Side, Square

_SCAN_TIME = 0.2
_NOISY_SHARE = 0.03
_BATCHES = {Side.WHITE: 84, Side.BLACK: 85}


class CertaboBoard(Simulator):
    def power_on(self) -> None:
        super().power_on()
        self._noise = random.Random(0)
        self._heard = b""
        self._scan_at = 0.0

    def exchange(self, heard: bytes, now: float) -> bytes:
        said = ""
        self._heard += heard
        while len(self._heard) >= 8:
            ranks, self._heard = self._heard[:8], self._heard[8:]
            lit = (at for index, at in enumerate(SQUARES) if ranks[index // 8] >> index % 8 & 1)
            self.lights = frozenset(lit)
            said += "L\r\n"
        if now >= self._scan_at:
            self._scan_at = now + _SCAN_TIME
            numbers = "".join(f"{number} " for at in SQUARES for number in self._tag(at))
            said += f":{numbers}\r\n"
        return said.encode()

    def _tag(self, square: Square) -> bytes:
        if stone := self.stones.get(square):
            return bytes([3, 0, _BATCHES[stone.side], 252, 1 + stone.number % 255])
        return self._noise.randbytes(5) if self._noise.random() < _NOISY_SHARE else bytes(5)

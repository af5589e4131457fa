"""Certabo boards, with the noise and the untidy frames that real ones have."""

import random
import re

from emulator.boards.drivers.driver import Sensing
from emulator.boards.simulators.simulator import SimulatedPiece, Simulator
from emulator.boards.squares import FILES, SQUARES
from firmware_sim.core.board import Side, Square

_SCAN_TIME = 0.25
_NOISY_SHARES = 0.16, 0.38
_DROPOUTS_A_SCAN = 0.2
_SHARE_OF_BARE_ENDS = 0.1
_BATCHES = {Side.WHITE: 84, Side.BLACK: 85, None: 86}
_FALSE_TAGS = [" ".join(map(str, random.Random(seed).randbytes(5))) for seed in range(200)]
_NO_TAG = "0 0 0 0 0"


class CertaboBoard(Simulator):
    reading_time = 1.5

    def power_on(self) -> None:
        super().power_on()
        self._chance = random.Random(0)
        self._misread: set[Square] = set()
        self._heard = b""
        self._acknowledgement = ""
        self._scan_at = 0.0

    def exchange(self, heard: bytes, now: float) -> bytes:
        self._heard += heard
        self._light()
        if now < self._scan_at:
            return b""
        self._scan_at = now + _SCAN_TIME
        frame = ":" + "".join(f"{reading} " for reading in self._scan())
        frame += "\n" if self._chance.random() < _SHARE_OF_BARE_ENDS else "\r\n"
        cut = self._chance.choice([0, self._chance.randrange(1, len(frame) - 2)])
        acknowledgement, self._acknowledgement = self._acknowledgement, ""
        return (frame[:cut] + acknowledgement + frame[cut:]).encode()

    def _light(self) -> None:
        """Obey a pattern of eight bytes, and throw away whatever waits behind it."""
        if len(self._heard) >= 8:
            ranks, self._heard = self._heard[:8], b""
            lit = (at for index, at in enumerate(SQUARES) if ranks[index // 8] >> index % 8 & 1)
            self.lights, self._acknowledgement = frozenset(lit), "L\r\n"

    def _scan(self) -> list[str]:
        """Each square's reading.

        Many empty squares read as tags, and a piece may drop out; never twice in a row.
        """
        chance = self._chance
        empty = [square for square in SQUARES if square not in self.pieces]
        fresh = [square for square in empty if square not in self._misread]
        noisy = min(len(fresh), round(chance.uniform(*_NOISY_SHARES) * len(empty)))
        misread = dict(
            zip(chance.sample(fresh, noisy), chance.choices(_FALSE_TAGS, k=noisy), strict=True)
        )
        if (
            chance.random() < _DROPOUTS_A_SCAN
            and (at := chance.choice(SQUARES)) not in self._misread
        ):
            misread[at] = _NO_TAG
        self._misread = set(misread)
        return [misread.get(square) or _tag(self.pieces.get(square)) for square in SQUARES]


class RgbBoard(CertaboBoard):
    def _light(self) -> None:
        """Obey a pattern for the corners. A square looks lit if its four corners are."""
        self._heard = self._heard[-2 * 247 :]
        if pattern := re.search(rb"(?s)\xff\x55(.{243})\r\n", self._heard):
            self._heard = self._heard[pattern.end() :]
            on = [any(pattern[1][start : start + 3]) for start in range(0, 243, 3)]
            firsts = {at: 9 * int(at[1]) - 2 - FILES.index(at[0]) for at in SQUARES}
            lit = (
                at for at, n in firsts.items() if on[n] and on[n + 1] and on[n + 9] and on[n + 10]
            )
            self.lights, self._acknowledgement = frozenset(lit), "D\r\n"


class SentioBoard(CertaboBoard):
    sensing = Sensing.PRESENCE
    reading_time = 1.0

    def _scan(self) -> list[str]:
        bits = "".join("01"[square in self.pieces] for square in SQUARES)
        return [str(int(bits[start : start + 8], 2)) for start in range(0, 64, 8)]


def _tag(piece: SimulatedPiece | None) -> str:
    return f"3 0 {_BATCHES[piece.side]} 252 {1 + piece.number % 255}" if piece else _NO_TAG

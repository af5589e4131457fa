"""A Chessnut Air."""

from emulator.boards.simulators.simulator import Simulator
from firmware_sim.core.board import Side

_SCAN_TIME = 0.2
_LONGEST_COMMAND = 10
_CODES = {
    Side.BLACK: {"Q": 0x1, "K": 0x2, "B": 0x3, "P": 0x4, "N": 0x5, "R": 0x8},
    Side.WHITE: {"R": 0x6, "P": 0x7, "B": 0x9, "N": 0xA, "Q": 0xB, "K": 0xC},
}
_PAIRS = [
    (low + rank, high + rank) for rank in "87654321" for low, high in ("HG", "FE", "DC", "BA")
]
"""The two squares of each byte of a position."""


class ChessnutBoard(Simulator):
    is_wireless = True
    reading_time = 0.9

    def __init__(self) -> None:
        super().__init__()
        self.battery = 88
        self.stored_games = 3

    def power_on(self) -> None:
        super().power_on()
        self._heard = b""
        self._is_live = False
        self._scan_at = 0.0

    def exchange(self, heard: bytes, now: float) -> bytes:
        return self.obey(heard) + self.scan(now)

    def obey(self, heard: bytes) -> bytes:
        """Take in commands, and return their answers. Over Bluetooth they travel apart."""
        self._heard += heard
        answers = b""
        while len(self._heard) >= 2:
            length = 2 + self._heard[1]
            if len(self._heard) < length <= _LONGEST_COMMAND:
                break
            answer = self._answer(self._heard[:length])
            self._heard = self._heard[1 if answer is None else length :]
            answers += answer or b""
        return answers

    def scan(self, now: float) -> bytes:
        """The position, if one is due, with a count of seconds."""
        if not self._is_live or now < self._scan_at:
            return b""
        self._scan_at = now + _SCAN_TIME
        squares = bytes(self._code(low) | self._code(high) << 4 for low, high in _PAIRS)
        return b"\x01\x24" + squares + (int(now) % 2**32).to_bytes(4, "little")

    def _answer(self, command: bytes) -> bytes | None:
        """The answer to a command, or None if these bytes are none."""
        match tuple(command):
            case (0x21, 1, mode):
                self._is_live = mode == 0
                return b"\x23\x01\x00"
            case (0x29, 1, 0):
                return bytes([0x2A, 2, self.battery, 0])
            case (0x31, 1, 0):
                return bytes([0x32, 1, self.stored_games])
            case (0x39, 1, 0):
                self.stored_games = max(0, self.stored_games - 1)
                return b""
            case (0x0A, 8, *ranks):
                self.lights = frozenset(
                    f"{file}{8 - row}"
                    for row, bits in enumerate(ranks)
                    for column, file in enumerate("ABCDEFGH")
                    if bits & 0x80 >> column
                )
                return b""
        return None

    def _code(self, square: str) -> int:
        piece = self.pieces.get(square)
        return _CODES[piece.side][piece.kind] if piece and piece.side else 0

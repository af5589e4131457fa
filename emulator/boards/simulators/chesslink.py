"""A ChessLink board with pawns for stones, and the cable on White's right."""

import re
from functools import reduce
from operator import xor

from emulator.boards.grid import SQUARES
from emulator.boards.simulators.simulator import Simulator
from emulator.view import Side

_PAWNS = {Side.WHITE: "P", Side.BLACK: "p"}
_ORDER = SQUARES[::-1]

_COMMAND = re.compile("([VSXT]|R[0-9A-F]{2}|W[0-9A-F]{4}|L[0-9A-F]{164})([0-9A-F]{2})")
_LONGEST_COMMAND = 167

_SCAN_TIME, _REPORT_MODE = "01", "02"
_EVERY_SCAN, _FIRST_MODE_ON_CHANGE = 0, 3
_SECONDS_A_SCAN_UNIT = 0.002048


class ChessLinkBoard(Simulator):
    def __init__(self) -> None:
        super().__init__()
        self.registers = {_SCAN_TIME: 20, _REPORT_MODE: _EVERY_SCAN}

    def power_on(self) -> None:
        super().power_on()
        self._heard = ""
        self._scanned = self._status()
        self._scan_at = 0.0

    def exchange(self, heard: bytes, now: float) -> bytes:
        self._heard += bytes(byte & 0x7F for byte in heard).decode()
        replies = []
        while command := _COMMAND.search(self._heard):
            self._heard = self._heard[command.end() :]
            if command[2] == _checksum(command[1]):
                replies.append(self._obey(command[1][0], command[1][1:]))
        self._heard = self._heard[-_LONGEST_COMMAND:]
        return b"".join(_frame(reply) for reply in (*replies, self._scan(now)) if reply)

    def _obey(self, letter: str, digits: str) -> str:
        match letter:
            case "V":
                return "v0103"
            case "S":
                return self._status()
            case "W":
                self.registers[digits[:2]] = int(digits[2:], 16)
                return f"w{digits}"
            case "R":
                return f"r{digits}{self.registers.get(digits, 0):02X}"
            case "L":
                self._light(bytes.fromhex(digits[2:]))
                return "l"
            case _:
                self.lights = frozenset()
                return "x" if letter == "X" else ""

    def _light(self, corners: bytes) -> None:
        """A square looks lit if its four corners are ever on together."""
        lit = set()
        for index, square in enumerate(_ORDER):
            at = index % 8 * 9 + index // 8
            if corners[at] & corners[at + 1] & corners[at + 9] & corners[at + 10]:
                lit.add(square)
        self.lights = frozenset(lit)

    def _scan(self, now: float) -> str:
        if now < self._scan_at:
            return ""
        self._scan_at = now + self.registers[_SCAN_TIME] * _SECONDS_A_SCAN_UNIT
        before, self._scanned = self._scanned, self._status()
        mode = self.registers[_REPORT_MODE]
        reports = mode == _EVERY_SCAN or (mode >= _FIRST_MODE_ON_CHANGE and before != self._scanned)
        return self._scanned if reports else ""

    def _status(self) -> str:
        stones = self.stones
        return "s" + "".join(_PAWNS[stones[at].side] if at in stones else "." for at in _ORDER)


def _checksum(text: str) -> str:
    return f"{reduce(xor, text.encode()):02X}"


def _frame(text: str) -> bytes:
    characters = (text + _checksum(text)).encode()
    return bytes(byte | (byte.bit_count() + 1) % 2 << 7 for byte in characters)

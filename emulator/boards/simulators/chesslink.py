"""A ChessLink board, with the cable on White's right."""

import re
from functools import reduce
from operator import xor

from emulator.boards.simulators.simulator import Simulator
from emulator.boards.squares import SQUARES
from firmware_sim.core.board import Side

_ORDER = SQUARES[::-1]

_COMMAND = re.compile("([VSXT]|R[0-9A-F]{2}|W[0-9A-F]{4}|L[0-9A-F]{164})([0-9A-F]{2})")
_LONGEST_COMMAND = 167

_NO_CHECKSUMS, _SCAN_TIME, _REPORT_MODE, _REPORT_PERIOD = "00", "01", "02", "03"
_EVERY_SCAN, _PERIODICALLY, _FIRST_MODE_ON_CHANGE = 0, 2, 3
_LEAST_SCAN_UNITS, _USUAL_SCAN_UNITS = 15, 20
_SECONDS_A_SCAN_UNIT, _SECONDS_A_PERIOD_UNIT = 0.002048, 0.004096
_SECONDS_TO_RESET = 3


class ChessLinkBoard(Simulator):
    def __init__(self, is_wireless: bool = False) -> None:
        super().__init__()
        self.is_wireless = is_wireless
        self.registers = {_SCAN_TIME: _USUAL_SCAN_UNITS, _REPORT_MODE: _EVERY_SCAN}

    def power_on(self) -> None:
        super().power_on()
        self._heard = ""
        self._scanned = self._reported = ""
        self._equal_scans = 0
        self._scan_at = self._report_at = self._awake_at = 0.0

    def exchange(self, heard: bytes, now: float) -> bytes:
        if self.is_wireless:  # No UART takes the parity off, and the board checks it.
            heard = bytes(byte for byte in heard if byte.bit_count() % 2)
        self._heard += bytes(byte & 0x7F for byte in heard).decode()
        replies = []
        while command := _COMMAND.search(self._heard):
            self._heard = self._heard[command.end() :]
            if command[2] == _checksum(command[1]) or self.registers.get(_NO_CHECKSUMS, 0) & 1:
                replies.append(self._obey(command[1][0], command[1][1:], now))
        self._heard = self._heard[-_LONGEST_COMMAND:]
        replies.append(self._scan(now))
        return b"".join(_frame(reply, not self.is_wireless) for reply in replies if reply)

    def _obey(self, letter: str, digits: str, now: float) -> str:
        match letter:
            case "V":
                return "v0103"
            case "S":
                return self._status() if now >= self._awake_at else ""
            case "W":
                self.registers[digits[:2]] = int(digits[2:], 16)
                return f"w{digits}"
            case "R":
                return f"r{digits}{self.registers.get(digits, 0):02X}"
            case "L":
                self._light(bytes.fromhex(digits[2:]))
                return "l"
            case "X":
                self.lights = frozenset()
                return "x"
            case _:
                self.lights, self._reported = frozenset(), ""
                self._scan_at = self._awake_at = now + _SECONDS_TO_RESET
                return ""

    def _light(self, corners: bytes) -> None:
        """Obey a pattern for the corners.

        A square looks lit if its four corners are ever on together.
        """
        lit = set()
        for index, square in enumerate(_ORDER):
            at = index % 8 * 9 + index // 8
            if corners[at] & corners[at + 1] & corners[at + 9] & corners[at + 10]:
                lit.add(square)
        self.lights = frozenset(lit)

    def _scan(self, now: float) -> str:
        if now < self._scan_at:
            return ""
        units = self.registers[_SCAN_TIME]
        units = units if units >= _LEAST_SCAN_UNITS else _USUAL_SCAN_UNITS
        self._scan_at = now + units * _SECONDS_A_SCAN_UNIT
        before, self._scanned = self._scanned, self._status()
        self._equal_scans = self._equal_scans + 1 if before == self._scanned else 1
        if not self._is_report_due(now):
            return ""
        self._reported = self._scanned
        self._report_at = now + self.registers.get(_REPORT_PERIOD, 0) * _SECONDS_A_PERIOD_UNIT
        return self._scanned

    def _is_report_due(self, now: float) -> bool:
        mode = self.registers[_REPORT_MODE] & 0b111
        if mode >= _FIRST_MODE_ON_CHANGE:
            is_steady = self._equal_scans > mode - _FIRST_MODE_ON_CHANGE
            return is_steady and self._scanned != self._reported
        return mode == _EVERY_SCAN or (mode == _PERIODICALLY and now >= self._report_at)

    def _status(self) -> str:
        letters = {
            at: it.kind if it.side is Side.WHITE else it.kind.lower()
            for at, it in self.pieces.items()
        }
        return "s" + "".join([letters.get(square, ".") for square in _ORDER])


def _checksum(text: str) -> str:
    return f"{reduce(xor, text.encode()):02X}"


def _frame(text: str, has_parity: bool) -> bytes:
    characters = (text + _checksum(text)).encode()
    if not has_parity:
        return characters
    return bytes(byte | (byte.bit_count() + 1) % 2 << 7 for byte in characters)

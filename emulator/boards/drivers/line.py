"""The `line` protocol for home-made boards, as docs/home-made-board.md describes it."""

import re

from emulator.boards.drivers.driver import Driver, Greeting, KeyPressed, Report, Scan, SquarePressed
from emulator.boards.drivers.framing import Lines, in_ascii
from emulator.boards.grid import FILES
from emulator.boards.picture import SOMETHING
from emulator.device.keypad import KEY_NAMES
from firmware_sim.core.board import Square
from firmware_sim.machine.effects import Tone

_LONGEST_LINE = 200
_SQUARE = re.compile("[A-Z][1-9][0-9]?")
_BITS = re.compile("[0-9A-F]{16}")
_BIT_ORDER = tuple(f"{file}{rank}" for rank in range(1, 9) for file in FILES)


class Line(Driver):
    baud_rate = 115200
    always_senses_pieces = False
    poll = b"HELLO\n"
    poll_interval = 0.5

    def __init__(self) -> None:
        self._lines = Lines(b"\n", longest=_LONGEST_LINE + 1)

    def decode(self, data: bytes) -> list[Report]:
        whole = (line for line in self._lines.feed(data) if len(line) <= _LONGEST_LINE)
        return [report for line in whole if (report := _report(line))]

    def encode_lights(self, squares: tuple[Square, ...]) -> list[bytes]:
        return [_line("LIGHT", *squares)]

    def encode_text(self, text: str) -> bytes:
        return _line("LCD", text)

    def encode_tone(self, tone: Tone) -> bytes:
        return _line("BEEP", tone)


def _report(line: bytes) -> Report | None:
    match line.decode("ascii", "replace").upper().split():
        case ["BOARD", *_]:
            return Greeting()
        case ["PRESS", square] if _SQUARE.fullmatch(square):
            return SquarePressed(square)
        case ["KEY", name] if name in KEY_NAMES:
            return KeyPressed(KEY_NAMES[name])
        case ["SCAN", digits] if _BITS.fullmatch(digits):
            bits = int(digits, 16)
            return Scan({at: SOMETHING for bit, at in enumerate(_BIT_ORDER) if bits >> bit & 1})
        case _:
            return None


def _line(*words: str) -> bytes:
    return in_ascii(" ".join(words)) + b"\n"

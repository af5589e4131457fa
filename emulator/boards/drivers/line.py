"""The `line` protocol for home-made boards, as docs/home-made-board.md describes it."""

import re

from emulator.boards.drivers.driver import (
    BoardReport,
    Driver,
    Greeting,
    KeyPressed,
    Lines,
    NotUnderstood,
    PresenceScan,
    Sensing,
    SquarePressed,
    SwitchHeld,
    in_ascii,
)
from emulator.boards.squares import FILES
from emulator.device.keypad import KEY_NAMES
from firmware_sim.core.board import Square
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key

_LONGEST_LINE = 200
_SQUARE = re.compile("[A-Z][1-9][0-9]?")
_BITS = re.compile("[0-9A-F]{16}")
_BIT_ORDER = tuple(f"{file}{rank}" for rank in range(1, 9) for file in FILES)
_WORDS = ("BOARD", "PRESS", "KEY", "SCAN", "HELD")
_PRINTABLE = re.compile(rb"[\t\r -~]*")

_TOO_LONG = Text("a line may have at most {most} bytes; end each with a line feed")
_NOT_TEXT = Text("this is no ASCII text; the board must send at 115200 baud")
_NO_SPACE = Text("only a space may follow {word}")
_NO_SQUARE = Text("{word} needs one square, such as E1")
_NO_KEY = Text("KEY needs one of {keys}")
_NO_HEX = Text("SCAN needs 16 hex digits and nothing else")
_WRONG_LENGTH = Text("SCAN needs 16 hex digits, not {digits}; print leading zeros too")
_UNKNOWN_WORD = Text("a line must begin with one of {words}")


class LineProtocol(Driver):
    title = Text("Home-made board")
    baud_rate = 115200
    sensing = (Sensing.PRESSES, Sensing.PRESENCE)
    poll = (b"HELLO\n",)
    poll_interval = 0.5

    def __init__(self) -> None:
        self._lines = Lines(b"\n", longest=_LONGEST_LINE + 1)

    def decode(self, data: bytes) -> list[BoardReport]:
        return [_report(line) for line in self._lines.feed(data) if line.strip()]

    def encode_lights(self, squares: tuple[Square, ...]) -> list[bytes]:
        return [_line("LIGHT", *squares)]

    def encode_text(self, text: str) -> bytes:
        return _line("LCD", text)

    def encode_tone(self, tone: Tone) -> bytes:
        return _line("BEEP", tone)


def _report(line: bytes) -> BoardReport:
    text = line.decode("ascii", "replace").strip()
    if len(line) > _LONGEST_LINE:
        return NotUnderstood(text, _TOO_LONG.given(most=_LONGEST_LINE))
    match words := text.upper().split():
        case ["BOARD", *_]:
            return Greeting()
        case ["PRESS", square] if _SQUARE.fullmatch(square):
            return SquarePressed(square)
        case ["KEY", name] if name in KEY_NAMES:
            return KeyPressed(KEY_NAMES[name])
        case ["HELD", name] if name in KEY_NAMES or _SQUARE.fullmatch(name):
            return SwitchHeld(KEY_NAMES.get(name, name))
        case ["SCAN", digits] if _BITS.fullmatch(digits):
            bits = int(digits, 16)
            occupied = (square for bit, square in enumerate(_BIT_ORDER) if bits >> bit & 1)
            return PresenceScan(frozenset(occupied))
        case _:
            return NotUnderstood(text, _cause(words) if _PRINTABLE.fullmatch(line) else _NOT_TEXT)


def _cause(words: list[str]) -> Text:
    """Why a line of these words is not of the protocol."""
    match words:
        case ["PRESS" | "HELD" as word, *_]:
            return _NO_SQUARE.given(word=word)
        case ["KEY", *_]:
            return _NO_KEY.given(keys=", ".join(key.name for key in Key))
        case ["SCAN", digits] if re.fullmatch("[0-9A-F]+", digits):
            return _WRONG_LENGTH.given(digits=len(digits))
        case ["SCAN", *_]:
            return _NO_HEX
    begun = next(filter(words[0].startswith, _WORDS), None)
    return _NO_SPACE.given(word=begun) if begun else _UNKNOWN_WORD.given(words=", ".join(_WORDS))


def _line(*words: str) -> bytes:
    return in_ascii(" ".join(words)) + b"\n"

"""A DGT 3000 on a DGT board's cable. It takes one command at a time, and nothing waits for it."""

import math
import re

from emulator.boards.drivers.driver import BoardReport, ClockFace, KeyPressed, in_ascii
from firmware_sim.core.texts import Text
from firmware_sim.machine.events import Key

_SHOW_TIMES, _VERSION, _SET_TIMES, _SHOW_TEXT, _BUTTON = 0x03, 0x09, 0x0A, 0x0C, 0x88
_ACKNOWLEDGEMENT, _ACCEPTED, _NO_CLOCK = 0x0A, 0x10, 0x20
_BUTTONS = {0x31: Key.ESC, 0x34: Key.DOWN, 0x33: Key.START, 0x32: Key.UP, 0x35: Key.E}
_RUNNING = {0: 1, 1: 2, None: 4}

_WIDTH = 8
_LONGEST_TIME = 10 * 3600 - 1
_PATIENCE = 2.0
_TRIES = 3

_WRONG_MODE = Text(
    "the DGT clock refuses to be set. Switch it off and on, and choose its mode 23, "
    "in which a program may set it"
)


class DgtClock:
    def __init__(self) -> None:
        self._takes_text: bool | None = None
        """Unknown until it has told its version. The older DGT XL takes none."""
        self._tries_left = 1
        self._awaited_until: float | None = None
        self._sent = _VERSION
        self._refused: set[int] = set()
        """The commands that this clock has answered with an error. They are not sent again."""
        self._forget_face()

    @property
    def advice(self) -> Text | None:
        return _WRONG_MODE if _SET_TIMES in self._refused else None

    def decode(self, data: bytes) -> list[BoardReport]:
        if _ACKNOWLEDGEMENT in (data[0] & 0x0F, data[3] & 0x0F):
            return self._take_acknowledgement(data)
        if data[6] & _NO_CLOCK:
            self._takes_text, self._tries_left = None, 0
            self._refused.clear()
        elif any(data) and not self._tries_left and self._awaited_until is None:
            self._tries_left = 1
        return []

    def encode(self, face: ClockFace, now: float) -> bytes:
        """The next command that brings the clock nearer to `face`, if one is due."""
        if self._awaited_until is not None:
            if now < self._awaited_until:
                return b""
            self._awaited_until = None
            self._forget_face()
        command = self._next_command(face, now) if self._tries_left else b""
        if not command or command[0] in self._refused:
            return b""
        self._tries_left -= 1
        self._sent, self._awaited_until = command[0], now + _PATIENCE
        return bytes([0x2B, len(command) + 2, 0x03, *command, 0])

    def release(self) -> bytes:
        """The command that hands the display back to the clock."""
        return bytes([0x2B, 3, 0x03, _SHOW_TIMES, 0]) if self._takes_text and self._text else b""

    def _take_acknowledgement(self, data: bytes) -> list[BoardReport]:
        command = data[2] | data[3] << 2 & 0x80
        self._tries_left = _TRIES
        if command == _BUTTON:
            return [KeyPressed(_BUTTONS[data[5]])] if data[5] in _BUTTONS else []
        self._awaited_until = None
        if data[1] != _ACCEPTED:
            self._refused.add(self._sent)
        elif command == _VERSION:
            self._takes_text = data[4] >> 4 >= 2
            self._forget_face()
        return []

    def _forget_face(self) -> None:
        self._text: str | None = None
        self._times = ClockFace()
        self._set_at = -math.inf

    def _next_command(self, face: ClockFace, now: float) -> bytes:
        if not self._takes_text:
            return bytes([_VERSION]) if self._takes_text is None else b""
        if not face.text and _SET_TIMES not in self._refused and self._has_drifted(face, now):
            self._times, self._set_at, self._text = face, now, None
            times = b"".join(map(_hours_minutes_seconds, face.seconds or (0, 0)))
            return bytes([_SET_TIMES, *times, _RUNNING[face.running]])
        if face.text == self._text:
            return b""
        self._text = face.text
        return bytes([_SHOW_TEXT, *_fitted(face.text), 0] if face.text else [_SHOW_TIMES])

    def _has_drifted(self, face: ClockFace, now: float) -> bool:
        """Whether the clock, which counts by itself, shows other times than `face`."""
        _, seconds, running = self._times
        if running != face.running or len(seconds) != len(face.seconds):
            return True
        return any(
            abs(left - (now - self._set_at) * (index == running) - face.seconds[index]) > 1.5
            for index, left in enumerate(seconds)
        )


def _hours_minutes_seconds(time: int) -> bytes:
    minutes, seconds = divmod(min(time, _LONGEST_TIME), 60)
    return bytes([*divmod(minutes, 60), seconds])


def _fitted(text: str) -> bytes:
    """The text in eight places. It loses its spaces, then its end, but not a last number."""
    if len(text) > _WIDTH:
        words, number = re.split(r"(?<![\w:/])(?=[\dx]+$)|$", text, maxsplit=1)
        text = words.replace(" ", "")[: _WIDTH - len(number)] + number
    return in_ascii(text).ljust(_WIDTH)[:_WIDTH]

"""A DGT 3000, as it looks from the board that it is plugged into."""

import math

from firmware_sim.machine.events import Key

BUTTONS = {Key.ESC: 0x31, Key.DOWN: 0x34, Key.START: 0x33, Key.UP: 0x32, Key.E: 0x35}
"""Back, minus, run, plus and OK, by the keys that they stand for."""

SETTABLE_MODE = 23
"""In any other mode the clock refuses to have its times set."""

_LEFT_RUNS, _RIGHT_RUNS = 1, 2


class Dgt3000:
    def __init__(self, mode: int = SETTABLE_MODE) -> None:
        self.mode = mode
        self._text = ""
        self._seconds = (300, 300)
        self._flags = 0
        self._set_at = 0.0
        self._acknowledgements: list[bytes] = []

    def obey(self, command: bytes, now: float) -> None:
        match tuple(command):
            case (0x03,):
                self._text = ""
            case (0x0A, *times, flags) if len(times) == 6 and self.mode == SETTABLE_MODE:
                left, right = (3600 * h + 60 * m + s for h, m, s in (times[:3], times[3:]))
                self._seconds, self._flags, self._set_at = (left, right), flags, now
            case (0x0C, *characters, _) if len(characters) == 8:
                self._text = bytes(characters).decode("ascii", "replace")
            case (0x09,) | (0x0B, _):
                pass
            case _:
                self._acknowledge(0x40, 0)
                return
        self._acknowledge(0x10, command[0], 0x20 * (command[0] == 0x09))

    def press(self, key: Key) -> None:
        self._acknowledge(0x10, 0x88, 0x05, BUTTONS[key])

    def take_acknowledgements(self) -> list[bytes]:
        taken, self._acknowledgements = self._acknowledgements, []
        return taken

    def shown(self, now: float) -> str:
        times = (f"{left // 60}:{left % 60:02}" for left in self._left(now))
        return self._text.rstrip() or " ".join(times)

    def state(self, now: float) -> bytes:
        data = []
        for left in reversed(self._left(now)):
            parts = left // 3600 % 10, left // 60 % 60, left % 60
            data += [int(str(part), 16) for part in parts]
        return bytes([*data, bool(self._flags & (_LEFT_RUNS | _RIGHT_RUNS))])

    def _left(self, now: float) -> list[int]:
        passed = math.floor(now - self._set_at)
        return [
            max(0, seconds - passed * bool(self._flags & runs))
            for seconds, runs in zip(self._seconds, (_LEFT_RUNS, _RIGHT_RUNS), strict=True)
        ]

    def _acknowledge(self, result: int, command: int, first: int = 0, second: int = 0) -> None:
        """Queue an answer.

        No byte of a message may have bit 7 set, so that of `command` travels apart.
        """
        marker = 0x0A | command >> 7 << 5
        self._acknowledgements.append(
            bytes([0x0A, result, command & 0x7F, marker, first, second, 0])
        )

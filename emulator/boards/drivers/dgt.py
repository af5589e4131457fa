"""DGT e-Boards, and the Revelation II."""

import re

from emulator.boards.drivers.dgt_clock import DgtClock
from emulator.boards.drivers.driver import Battery, BoardReport, ClockFace, Driver, Frames, Scan
from emulator.boards.squares import SQUARES
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text, untranslated

_REPORT_CHANGES = b"\x4b"
_SEND_CLOCK = b"\x41"
_SEND_BOARD = b"\x42"

# Only a message's first byte has bit 7 set, so none of these can hide inside another.
_MESSAGE = re.compile(
    rb"\x86\x00\x43(?P<board>[\x00-\x0f]{64})"
    rb"|\x8e\x00\x05(?P<field>[\x00-\x3f])(?P<piece>[\x00-\x0f])"
    rb"|\x8d\x00\x0a(?P<clock>[\x00-\x7f]{7})"
    rb"|\xa0\x00\x0c(?P<percent>[\x00-\x64])[\x00-\x7f]{7}(?P<flags>[\x00-\x7f])"
)

# The codes above these are markers for a game's result, and no pieces.
_PIECES = dict(
    enumerate((Piece(side, kind) for side in (Side.WHITE, Side.BLACK) for kind in "PRNBKQ"), 1)
)


class Dgt(Driver):
    title = untranslated("DGT e-Board")
    baud_rate = 9600
    # Over Bluetooth a scan takes half a second, and a port's name does not always tell.
    settling_time = 0.6
    # A board that has lost power forgets its mode, and a whole board makes up for a lost change.
    poll = (_REPORT_CHANGES + _SEND_CLOCK + _SEND_BOARD,)
    battery_request = b"\x4c"
    # The board's buffer holds about one command.
    command_interval = 0.05

    def __init__(self) -> None:
        self._messages = Frames(_MESSAGE, longest=67)
        self._codes = bytearray()
        self._clock = DgtClock()

    def decode(self, data: bytes) -> list[BoardReport]:
        reports: list[BoardReport] = []
        for message in self._messages.feed(data):
            if message["clock"]:
                reports += self._clock.decode(message["clock"])
            elif message["percent"]:
                reports.append(Battery(ord(message["percent"]), bool(ord(message["flags"]) & 1)))
            elif message["board"]:
                self._codes = bytearray(message["board"])
                reports.append(self._scan())
            elif self._codes:  # A change means nothing before the first whole board.
                self._codes[ord(message["field"])] = ord(message["piece"])
                reports.append(self._scan())
        return reports

    def encode_clock(self, face: ClockFace, now: float) -> bytes:
        return self._clock.encode(face, now) if self._codes else b""

    def release_clock(self) -> bytes:
        return self._clock.release()

    @property
    def advice(self) -> Text | None:
        return self._clock.advice

    def _scan(self) -> Scan:
        fields = zip(SQUARES, self._codes, strict=True)
        return Scan({square: _PIECES[code] for square, code in fields if code in _PIECES})


class Revelation(Dgt):
    """A DGT board with lights. No message tells it from a plain one, which lights can stall."""

    title = untranslated("DGT Revelation II")

    def encode_lights(self, squares: tuple[Square, ...]) -> list[bytes]:
        """One square a command, since sources differ on whether two are a pair or a range."""
        all_out = bytes([0x60, 4, 0, 0x40, 0x40, 0])
        fields = map(SQUARES.index, squares)
        return [all_out, *(bytes([0x60, 4, 1, field, field, 0]) for field in fields)]

"""DGT e-Boards. Light and clock commands are never sent: they can stall a plain board."""

import re

from emulator.boards.drivers.driver import Driver, Report, Scan
from emulator.boards.drivers.framing import Frames
from emulator.boards.grid import SQUARES
from emulator.view import Side

_REPORT_CHANGES = b"\x44"
_SEND_BOARD = b"\x42"

# Only a message's first byte has bit 7 set, so neither of these can hide inside another.
_MESSAGE = re.compile(
    rb"\x86\x00\x43(?P<board>[\x00-\x0f]{64})"
    rb"|\x8e\x00\x05(?P<field>[\x00-\x3f])(?P<piece>[\x00-\x0f])"
)

# The codes above these are markers for a game's result, and no stones.
_COLOURS = dict.fromkeys(range(1, 7), Side.WHITE) | dict.fromkeys(range(7, 13), Side.BLACK)


class Dgt(Driver):
    baud_rate = 9600
    # A board that has lost power forgets its mode, and a whole board makes up for a lost change.
    poll = _REPORT_CHANGES + _SEND_BOARD

    def __init__(self) -> None:
        self._messages = Frames(_MESSAGE, longest=67)
        self._pieces = bytearray()

    def decode(self, data: bytes) -> list[Report]:
        reports: list[Report] = []
        for message in self._messages.feed(data):
            if message["board"]:
                self._pieces = bytearray(message["board"])
            elif self._pieces:
                self._pieces[ord(message["field"])] = ord(message["piece"])
            else:
                continue  # A change means nothing before the first whole board.
            fields = zip(SQUARES, self._pieces, strict=True)
            reports.append(Scan({at: _COLOURS[piece] for at, piece in fields if piece in _COLOURS}))
        return reports

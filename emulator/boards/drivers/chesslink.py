"""Millennium's ChessLink boards, with the cable on White's right.

The line is 7O1. It is opened as 8N1 with the parity worked out here, which is the same on the
wire and also works on ports that have no parity, and over Bluetooth LE.
"""

import re
from functools import reduce
from operator import xor

from emulator.boards.drivers.driver import BoardReport, Driver, Frames, Gatt, Scan
from emulator.boards.squares import SQUARES
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import untranslated

_WITHOUT_PARITY = bytes(byte & 0x7F for byte in range(256))
_STATUS = re.compile(rb"(?P<body>s(?P<pieces>[KQRBNPkqrbnp.]{64}))(?P<checksum>[0-9A-Fa-f]{2})")
_STATUS_ORDER = SQUARES[::-1]
_PIECES = {
    it: Piece(Side.WHITE if it.isupper() else Side.BLACK, it.upper()) for it in "KQRBNPkqrbnp"
}

_SLOT_TIME = "20"  # Eight slots then take about a second.
_STEADY = (0xFF,)
_IN_TURN = (0xF0, 0x0F)


def _checksum(body: bytes) -> int:
    return reduce(xor, body)


def command(text: str) -> bytes:
    """The bytes on the wire: the text and its checksum, with odd parity."""
    characters = f"{text}{_checksum(text.encode()):02X}".encode()
    return bytes(byte if byte.bit_count() % 2 else byte | 0x80 for byte in characters)


class ChessLink(Driver):
    title = untranslated("Millennium ChessLink")
    baud_rate = 38400
    gatt = Gatt(
        names=("MILLENNIUM CHESS",),
        write="49535343-8841-43f4-a8d4-ecbe34729bb3",
        notify="49535343-1e4d-4bd9-ba61-23c647249616",
    )
    # Asking works in every report mode. Setting a mode would outlast us in the board's EEPROM.
    poll = (command("S"),)
    poll_interval = 0.08
    light_interval = 0.1
    # A damaged command is dropped in silence, and not every model acknowledges a good one.
    light_refresh = 2.1

    def __init__(self) -> None:
        self._statuses = Frames(_STATUS, longest=67)

    def decode(self, data: bytes) -> list[BoardReport]:
        return [
            _scan(status["pieces"].decode())
            for status in self._statuses.feed(data.translate(_WITHOUT_PARITY))
            if int(status["checksum"], 16) == _checksum(status["body"])
        ]

    def encode_lights(self, squares: tuple[Square, ...]) -> list[bytes]:
        if not squares:
            return [command("X")]
        # Lit together, the two ends of a jump would also light the square between them.
        phases = _IN_TURN if len(squares) > 1 else _STEADY
        corners = bytearray(81)
        for index, square in enumerate(squares):
            row, column = divmod(_STATUS_ORDER.index(square), 8)
            for offset in (0, 1, 9, 10):
                corners[9 * column + row + offset] |= phases[index % len(phases)]
        return [command(f"L{_SLOT_TIME}{corners.hex().upper()}")]


def _scan(letters: str) -> Scan:
    squares = zip(_STATUS_ORDER, letters, strict=True)
    return Scan({square: _PIECES[letter] for square, letter in squares if letter != "."})

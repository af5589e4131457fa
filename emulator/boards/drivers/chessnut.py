"""Chessnut's Air, Air+, Go and Pro, over Bluetooth LE.

A message is a type byte, a length byte and that many bytes, with no checksum. Only three commands
are ever sent, and none of them touches the games that a board has stored.
"""

import re

from emulator.boards.drivers.driver import Battery, BoardReport, Driver, Gatt, Scan
from emulator.boards.squares import SQUARES
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import untranslated

_UUID = "1b7e82{}-2877-41c3-b46e-cf057c562023"

_REPORT_POSITIONS = b"\x21\x01\x00"
_SEND_BATTERY = b"\x29\x01\x00"
_SET_LIGHTS = b"\x0a\x08"

_POSITION, _BATTERY = 0x01, 0x2A
# A position has 32 bytes and mostly a time after them. An acknowledgement and a button have one.
_HEADER = re.compile(rb"\x01[\x20-\x24]|\x2a\x02|[\x23\x0f]\x01")
_CHARGING = 0x80

_ORDER = tuple(square for start in range(0, 64, 8) for square in SQUARES[start : start + 8][::-1])
"""From h8 to a8, and so on down to a1."""
_PIECES = {
    code: Piece(Side.WHITE if letter.isupper() else Side.BLACK, letter.upper())
    for code, letter in enumerate("qkbpnRPrBNQK", start=1)
}


class Chessnut(Driver):
    title = untranslated("Chessnut")
    gatt = Gatt(
        names=("CHESSNUT", "SMART CHESS"),
        write=_UUID.format(72),
        notify=_UUID.format(62),
        notify_replies=_UUID.format(73),
    )
    # Its cable is USB HID. Only the simulator and bridges carry its messages over a port.
    has_serial_port = False
    baud_rate = 115200
    # A board that has restarted has forgotten its mode. The battery's answer is a sign of life.
    poll = (_REPORT_POSITIONS, _SEND_BATTERY)
    battery_request = _SEND_BATTERY
    command_interval = light_interval = 0.1

    def __init__(self) -> None:
        self._main, self._replies = _Stream(), _Stream()

    def decode(self, data: bytes) -> list[BoardReport]:
        return self._main.feed(data)

    def decode_replies(self, data: bytes) -> list[BoardReport]:
        return self._replies.feed(data)

    def encode_lights(self, squares: tuple[Square, ...]) -> list[bytes]:
        bits = sum(1 << 63 - SQUARES.index(square) for square in set(squares))
        return [_SET_LIGHTS + bits.to_bytes(8)]


class _Stream:
    """Joins the fragments of messages, and skips what lies between them."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[BoardReport]:
        stream, start = self._rest + data, 0
        reports: list[BoardReport] = []
        while header := _HEADER.search(stream, start):
            kind, length = header[0]
            body = stream[header.end() : header.end() + length]
            if len(body) < length:
                self._rest = stream[header.start() :]
                return reports
            start = header.end() + length
            if kind == _BATTERY:
                reports.append(_battery(*body))
            elif kind == _POSITION and (scan := _scan(body[:32])):
                reports.append(scan)
            elif kind == _POSITION:  # It may have been cut short by the next one.
                start = header.end()
        self._rest = stream[start:][-1:]
        return reports


def _scan(data: bytes) -> Scan | None:
    """The position, two squares to a byte with the low nibble first. None if it is damaged."""
    codes = [code for byte in data for code in (byte & 0x0F, byte >> 4)]
    if max(codes) > max(_PIECES):
        return None
    return Scan({square: _PIECES[code] for square, code in zip(_ORDER, codes, strict=True) if code})


def _battery(level: int, last: int) -> Battery:
    """Sources differ on which of the two bytes says that it is charging."""
    return Battery(min(level & ~_CHARGING, 100), bool(level & _CHARGING) or last == 1)

"""Certabo boards, which read an RFID tag in each piece, and those that sense presence."""

import math

from emulator.boards.drivers.driver import (
    BoardReport,
    Driver,
    Greeting,
    Lines,
    PresenceScan,
    Sensing,
    TagScan,
)
from emulator.boards.squares import POINTS, SQUARES, from_bitmap
from firmware_sim.core.board import Square
from firmware_sim.core.texts import untranslated

_TAG_LENGTH = 5
_NUMBERS_OF_TAGS, _NUMBERS_OF_PRESENCE = len(SQUARES) * _TAG_LENGTH, 8
_FEWEST_ZEROS_IN_NOISE = 3
_LONGEST_FRAME = 2048

# Lights are acknowledged at any moment, even inside a number: with L, or with D if they are RGB.
_PLAIN_ACKNOWLEDGEMENT, _RGB_ACKNOWLEDGEMENT = b"L\r", b"D\r"
_STRAY_BYTES = b"\rLD*"
_BRIGHTNESS = 0x40


class Certabo(Driver):
    title = untranslated("Certabo")
    baud_rate = 38400
    sensing = (Sensing.PIECES, Sensing.PRESENCE)
    # Nothing frames the eight bytes of a light pattern but the pause after them.
    light_interval = 0.75

    def __init__(self) -> None:
        self._lines = Lines(b"\n", longest=_LONGEST_FRAME)
        self._frame = b""
        self._reads_tags = self._has_reported = False
        self._is_rgb = False
        # Until a pattern is acknowledged, each form is tried. The plain one is kept if none is.
        self._rgb_to_try = [False, True, False]
        self.light_refresh = self.light_interval

    def decode(self, data: bytes) -> list[BoardReport]:
        return [report for line in self._lines.feed(data) for report in self._take(line)]

    def encode_lights(self, squares: tuple[Square, ...]) -> list[bytes]:
        if self._rgb_to_try and self._has_reported:
            self._is_rgb = self._rgb_to_try.pop(0)
            self.light_refresh = self.light_interval if self._rgb_to_try else math.inf
        return [_rgb_pattern(squares) if self._is_rgb else _plain_pattern(squares)]

    def _take(self, line: bytes) -> list[BoardReport]:
        """Add a line to the frame. A line feed may lie inside one, so it ends when it is full."""
        before, colon, rest = line.rpartition(b":")
        reports = self._end_frame() if colon and not before else []
        start = b"" if colon else self._frame
        self._frame = (start + colon + rest.translate(None, _STRAY_BYTES))[-_LONGEST_FRAME:]
        acknowledges = line.endswith((_PLAIN_ACKNOWLEDGEMENT, _RGB_ACKNOWLEDGEMENT))
        has_ended = line.endswith(b"\r") and not acknowledges
        if has_ended or self._is_full:
            reports += self._end_frame()
        if acknowledges and self._has_reported:
            was_rgb, self._is_rgb = self._is_rgb, line.endswith(_RGB_ACKNOWLEDGEMENT)
            self._rgb_to_try, self.light_refresh = [], math.inf
            reports += [Greeting()] * (was_rgb != self._is_rgb)
        return reports

    @property
    def _is_full(self) -> bool:
        """Whether the frame has all its numbers.

        Eight numbers could begin a frame of tags, until the board has shown that it has none.
        """
        numbers = len(self._frame.lstrip(b":").split())
        if self._has_reported and not self._reads_tags and self._frame.endswith(b" "):
            return numbers == _NUMBERS_OF_PRESENCE or numbers >= _NUMBERS_OF_TAGS
        return numbers >= _NUMBERS_OF_TAGS

    def _end_frame(self) -> list[BoardReport]:
        frame, self._frame = self._frame, b""
        numbers = _numbers(frame.lstrip(b":"))
        if len(numbers) == _NUMBERS_OF_TAGS:
            self._reads_tags = self._has_reported = True
            return [_tag_scan(numbers)]
        if len(numbers) == _NUMBERS_OF_PRESENCE and frame[:1] == b":" and not self._reads_tags:
            self._has_reported = True
            return [PresenceScan(from_bitmap(numbers))]
        return []


def _numbers(frame: bytes) -> bytes:
    """The frame's numbers, or none unless every word is one from 0 to 255."""
    try:
        return bytes(map(int, frame.split()))
    except ValueError:
        return b""


def _tag_scan(numbers: bytes) -> TagScan:
    tags = (numbers[start : start + _TAG_LENGTH] for start in range(0, len(numbers), _TAG_LENGTH))
    return TagScan(
        {
            square: tag.hex()
            for square, tag in zip(SQUARES, tags, strict=True)
            if tag.count(0) < _FEWEST_ZEROS_IN_NOISE
        }
    )


def _plain_pattern(squares: tuple[Square, ...]) -> bytes:
    return sum(1 << SQUARES.index(square) for square in set(squares)).to_bytes(8, "little")


def _rgb_pattern(squares: tuple[Square, ...]) -> bytes:
    """Blue lights on the squares' corners, which are counted along the ranks from h1."""
    colours = bytearray(3 * 81)
    for file, rank in map(POINTS.__getitem__, squares):
        for offset in (0, 1, 9, 10):
            colours[3 * (9 * rank + 7 - file + offset) + 2] = _BRIGHTNESS
    return b"\xff\x55" + colours + b"\r\n"

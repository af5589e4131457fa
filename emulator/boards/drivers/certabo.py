"""Certabo boards, which read a tag in each stone, and their relatives that only sense presence."""

from emulator.boards.drivers.driver import Driver, Report, Scan, TagScan
from emulator.boards.drivers.framing import Lines
from emulator.boards.grid import SQUARES
from emulator.view import Square

_TAG_LENGTH = 5
_STRAY_BYTES = b"\nLD*"  # L and D acknowledge the lights, at any moment.
_FEWEST_ZEROS_IN_NOISE = 3


class Certabo(Driver):
    baud_rate = 38400
    # Nothing frames the eight bytes of a picture but the pause after them.
    light_interval = 0.75

    def __init__(self) -> None:
        self._lines = Lines(b"\r\n", longest=2048)
        self._reads_tags = False

    def decode(self, data: bytes) -> list[Report]:
        reports: list[Report] = []
        for line in self._lines.feed(data):
            _, colon, frame = line.rpartition(b":")
            numbers = _numbers(frame)
            if len(numbers) == len(SQUARES) * _TAG_LENGTH:
                self._reads_tags = True
                reports.append(_tag_scan(numbers))
            elif len(numbers) == 8 and colon and not self._reads_tags:
                reports.append(_presence_scan(numbers))
        return reports

    def encode_lights(self, squares: tuple[Square, ...]) -> bytes:
        return sum(1 << SQUARES.index(square) for square in set(squares)).to_bytes(8, "little")


def _numbers(frame: bytes) -> bytes:
    """Empty unless every word is a number from 0 to 255."""
    try:
        return bytes(map(int, frame.translate(None, _STRAY_BYTES).split()))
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


def _presence_scan(ranks: bytes) -> Scan:
    bits = f"{int.from_bytes(ranks):064b}"
    return Scan({square: None for square, bit in zip(SQUARES, bits, strict=True) if bit == "1"})

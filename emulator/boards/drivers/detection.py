"""How to tell which kind of board is on a serial port.

Bytes that are meant for one board are commands to another, and at the wrong baud rate they arrive
as any bytes. So the probes go in the order of least harm, and the first one only listens.
"""

import re
from typing import NamedTuple

from emulator.boards.drivers import DRIVERS
from emulator.boards.drivers.chesslink import command
from emulator.boards.drivers.driver import NotUnderstood


class Probe(NamedTuple):
    baud_rate: int
    question: bytes
    seconds: float
    """How long to wait for an answer."""


_ASK_CHESSLINK = Probe(38400, command("V"), 0.4)
# The first line feed ends whatever the earlier probes have left in the board's buffer.
_ASK_LINE = Probe(115200, b"\nHELLO\n", 0.5)

PROBES = (
    Probe(38400, b"", 2.5),  # Certabo, and ChessLink as it is sold, talk without being asked.
    Probe(9600, b"\x4d", 0.6),  # DGT's version.
    *[_ASK_CHESSLINK] * 2,
    *[_ASK_LINE] * 2,
    Probe(115200, b"\x29\x01\x00", 0.4),  # Chessnut's battery.
)

LISTENING = (Probe(115200, b"", 2.5), Probe(38400, b"", 2.5))
"""For a port on which no question has been answered."""

_VERSIONS = {
    "dgt": re.compile(rb"\x93\x00\x05[\x00-\x7f]{2}"),
    "chesslink": re.compile(rb"[v\xf6][0-9A-Fa-f\xb0-\xb9\xc1-\xc6\xe1-\xe6]{6}"),
    "chessnut": re.compile(rb"\x2a\x02..\Z", re.DOTALL),
}


def kind_heard(data: bytes, probe: Probe) -> str | None:
    """The kind of board that has sent these bytes during a probe, if they tell."""
    for kind, answer in _VERSIONS.items():
        if probe.question and DRIVERS[kind].baud_rate == probe.baud_rate and answer.search(data):
            return kind
    # Chessnut's messages are left out: with no checksum, noise could pass for one.
    return next((kind for kind in ("certabo", "chesslink", "line") if is_of(kind, data)), None)


def is_of(kind: str, data: bytes) -> bool:
    """Whether the bytes hold a valid message of this kind of board."""
    return any(not isinstance(report, NotUnderstood) for report in DRIVERS[kind]().decode(data))

"""What all drivers have in common. Squares are named as the hardware has them, never turned."""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, NamedTuple, TypeAlias

from emulator.boards.squares import POINTS
from firmware_sim.core.board import Square
from firmware_sim.core.position import Pieces
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key

RfidTag: TypeAlias = str
"""The number in a piece's RFID chip, in hex."""


class Sensing(Enum):
    """What a board can tell."""

    PRESSES = auto()
    PRESENCE = auto()
    """Which squares are occupied, by whatever has a magnet."""
    PIECES = auto()
    """Which piece of its own chess set stands where."""

    def can_play(self, rules: Rules) -> bool:
        if self is Sensing.PIECES:
            return rules.chess_set is not None
        return self is Sensing.PRESSES or rules.board.points.keys() <= POINTS.keys()


# What a board reports


@dataclass(frozen=True, slots=True)
class Scan:
    """Every piece on the board, with its side and kind."""

    pieces: Pieces


@dataclass(frozen=True, slots=True)
class PresenceScan:
    occupied: frozenset[Square]


@dataclass(frozen=True, slots=True)
class TagScan:
    """The tag read on each square. Some may be noise on an empty square."""

    tags: Mapping[Square, RfidTag]


@dataclass(frozen=True, slots=True)
class SquarePressed:
    square: Square


@dataclass(frozen=True, slots=True)
class KeyPressed:
    key: Key


@dataclass(frozen=True, slots=True)
class SwitchHeld:
    """A switch that should only be pressed was closed when the board was greeted."""

    switch: Square | Key


@dataclass(frozen=True, slots=True)
class Greeting:
    """The board has just started, or has answered the host's greeting."""


@dataclass(frozen=True, slots=True)
class Battery:
    percent: int
    is_charging: bool = False


@dataclass(frozen=True, slots=True)
class NotUnderstood:
    """A line that is not of the protocol. Only the board test shows it."""

    line: str
    cause: Text


AnyScan: TypeAlias = Scan | PresenceScan | TagScan
BoardReport: TypeAlias = (
    AnyScan | SquarePressed | KeyPressed | SwitchHeld | Greeting | Battery | NotUnderstood
)


# Drivers


class ClockFace(NamedTuple):
    """What a chess clock on the board's cable should show."""

    text: str = ""
    """If there is any, it covers the times."""
    seconds: tuple[int, ...] = ()
    """On the left and on the right, in a game with clocks."""
    running: int | None = None
    """An index into `seconds`."""


class Gatt(NamedTuple):
    """How a board is reached over Bluetooth LE: its names, and its characteristics' UUIDs.

    See https://en.wikipedia.org/wiki/Bluetooth_Low_Energy#Software_model
    """

    names: tuple[str, ...]
    """What its advertised name can begin with, in upper case."""
    write: str
    notify: str
    notify_replies: str | None = None
    """Where it answers commands, if that is not `notify`."""


class Driver(ABC):
    """One protocol, for one connection. It encodes what a board cannot show as no bytes."""

    title: ClassVar[Text]
    baud_rate: ClassVar[int]
    gatt: ClassVar[Gatt | None] = None
    has_serial_port: ClassVar[bool] = True
    sensing: ClassVar[tuple[Sensing, ...]] = (Sensing.PIECES,)
    """What this protocol's boards sense. The first is assumed until a scan tells."""
    settling_time: ClassVar[float] = 0.35
    """Seconds for which a position must hold: longer than a scan, and than a slide stays put."""
    poll: ClassVar[tuple[bytes, ...]] = ()
    """The commands that ask for a report."""
    poll_interval: ClassVar[float] = 1.0
    """Seconds without a report before the next poll."""
    battery_request: ClassVar[bytes] = b""
    light_interval: ClassVar[float] = 0.0
    """Seconds that the board needs between two light patterns."""
    light_refresh: float = math.inf
    """Seconds after which the same pattern is sent again."""
    command_interval: ClassVar[float] = 0.0
    """Seconds that the board needs between any two commands."""

    @abstractmethod
    def decode(self, data: bytes) -> list[BoardReport]:
        """The reports that these bytes complete, wherever the stream was cut."""

    def decode_replies(self, data: bytes) -> list[BoardReport]:
        """Like `decode`, for the separate stream of `Gatt.notify_replies`."""
        return []

    def encode_lights(self, squares: tuple[Square, ...]) -> list[bytes]:
        return []

    def encode_text(self, text: str) -> bytes:
        return b""

    def encode_tone(self, tone: Tone) -> bytes:
        return b""

    def encode_clock(self, face: ClockFace, now: float) -> bytes:
        """The next command that brings the clock nearer to `face`, if one is due."""
        return b""

    def release_clock(self) -> bytes:
        """The command that takes our text off the clock for good."""
        return b""

    @property
    def advice(self) -> Text | None:
        """What the user should do about a part of the board that refuses to work."""
        return None


# Framing. Each class keeps at most one message's worth of bytes.


class Frames:
    """Finds the messages that match a pattern, and skips whatever lies between them."""

    def __init__(self, pattern: re.Pattern[bytes], longest: int) -> None:
        self._pattern = pattern
        self._longest = longest
        self._rest = b""

    def feed(self, data: bytes) -> list[re.Match[bytes]]:
        stream = self._rest + data
        frames = list(self._pattern.finditer(stream))
        self._rest = stream[frames[-1].end() if frames else 0 :][-self._longest :]
        return frames


class Lines:
    """Cuts a stream at a terminator. Of a longer line, only the last `longest` bytes are left."""

    def __init__(self, terminator: bytes, longest: int) -> None:
        self._terminator = terminator
        self._longest = longest
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        *lines, rest = (self._rest + data).split(self._terminator)
        self._rest = rest[-self._longest - len(self._terminator) :]
        return [line[-self._longest :] for line in lines]


def in_ascii(text: str) -> bytes:
    """The text in ASCII. An umlaut loses its dots."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore")

"""What all drivers have in common. Squares are named as the hardware has them, never turned."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from firmware_sim.core.board import Square
from firmware_sim.core.position import Pieces
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key

Tag: TypeAlias = str
"""The number in a piece's radio chip, in hex."""


@dataclass(frozen=True, slots=True)
class Scan:
    pieces: Pieces
    """With sides and kinds, as far as the board can tell them."""


@dataclass(frozen=True, slots=True)
class TagScan:
    """Some of the tags may be noise on an empty square."""

    tags: Mapping[Square, Tag]


@dataclass(frozen=True, slots=True)
class SquarePressed:
    square: Square


@dataclass(frozen=True, slots=True)
class KeyPressed:
    key: Key


@dataclass(frozen=True, slots=True)
class Greeting:
    """The board has just started, or has answered the host's greeting."""


Report: TypeAlias = Scan | TagScan | SquarePressed | KeyPressed | Greeting


class ClockFace(NamedTuple):
    """What a chess clock on the board's cable should show."""

    text: str = ""
    """If there is any, it covers the times."""
    seconds: tuple[int, ...] = ()
    """On the left and on the right, in a game with clocks."""
    running: int | None = None
    """An index into `seconds`."""


class Driver(ABC):
    """Lasts for one connection. What a board cannot show encodes as no bytes."""

    baud_rate: ClassVar[int]
    always_senses_pieces: ClassVar[bool] = True
    """Such a board also keeps reporting them, so its silence is a fault."""
    settling_time: ClassVar[float] = 0.35
    """Seconds for which a picture must hold: longer than a scan, and than a slide stays put."""
    poll: ClassVar[bytes] = b""
    """Asks for a report."""
    poll_interval: ClassVar[float] = 1.0
    """Seconds without a report before the next poll."""
    light_interval: ClassVar[float] = 0.0
    """Seconds that the board needs between two pictures."""
    light_refresh: float = math.inf
    """Seconds after which the same picture is sent again."""
    command_interval: ClassVar[float] = 0.0
    """Seconds that the board needs between any two commands."""

    @abstractmethod
    def decode(self, data: bytes) -> list[Report]:
        """The reports that these bytes complete, wherever the stream was cut."""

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
        """Takes our text off the clock for good."""
        return b""

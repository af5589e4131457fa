"""What all drivers have in common. Squares are named as the hardware has them, never turned."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from emulator.boards.grid import Sensed
from emulator.view import Key, Square, Tone

Tag: TypeAlias = str
"""The number in a stone's radio chip, in hex."""


@dataclass(frozen=True, slots=True)
class Scan:
    stones: Sensed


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


class Driver(ABC):
    """Lasts for one connection. What a board cannot show encodes as no bytes."""

    baud_rate: ClassVar[int]
    always_senses_stones: ClassVar[bool] = True
    """Such a board also keeps reporting them, so its silence is a fault."""
    poll: ClassVar[bytes] = b""
    """Asks for a report."""
    poll_interval: ClassVar[float] = 1.0
    """Seconds without a report before the next poll."""
    light_interval: ClassVar[float] = 0.0
    """Seconds that the board needs between two pictures."""

    @abstractmethod
    def decode(self, data: bytes) -> list[Report]:
        """The reports that these bytes complete, wherever the stream was cut."""

    def encode_lights(self, squares: tuple[Square, ...]) -> bytes:
        return b""

    def encode_text(self, text: str) -> bytes:
        return b""

    def encode_tone(self, tone: Tone) -> bytes:
        return b""

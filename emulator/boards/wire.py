"""What a physical board needs of its connection."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Protocol


class Cable(Enum):
    PLUGGED_IN = auto()
    PULLED = auto()


class Wire(Protocol):
    """Nothing here blocks."""

    def receive(self) -> Iterable[bytes | Cable]:
        """What has happened since the last call, in order."""

    @property
    def is_congested(self) -> bool:
        """Whether earlier bytes are still waiting to be sent."""

    def send(self, data: bytes) -> None: ...

"""What a board's link needs of a transport, and the events that a transport gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from emulator.device.memory_format import BoardAddress
from firmware_sim.core.errors import FailureError
from firmware_sim.core.texts import Text

NOT_SEARCHED = Text("Bluetooth LE was not searched: {cause}.")


class TransportError(FailureError):
    """A board cannot be found or reached. The message names the remedy."""


@dataclass(frozen=True, slots=True)
class LinkUp:
    address: BoardAddress
    """With the board's kind, and all that is needed to find the same device again."""
    is_wireless: bool = False
    can_stall: bool = False
    """Whether the link can die unnoticed, as a socket's does when its far end restarts."""


@dataclass(frozen=True, slots=True)
class LinkDown:
    problem: Text | None = None
    """What stands in the way, with its remedy. None if the board is simply not there."""


@dataclass(frozen=True, slots=True)
class Probing:
    """The port is open, and the kind of its board is being found out."""


@dataclass(frozen=True, slots=True)
class Replies:
    """Bytes of the second stream that some boards have over Bluetooth LE."""

    data: bytes


Event: TypeAlias = bytes | Replies | LinkUp | LinkDown | Probing


class Transport(Protocol):
    """A connection that makes itself again when it is lost. Only `close` may block."""

    def receive(self) -> Iterable[Event]:
        """What has happened since the last call, in order."""

    @property
    def is_congested(self) -> bool:
        """Whether earlier messages are still waiting to be sent."""

    def send(self, message: bytes) -> None: ...

    def reconnect(self) -> None:
        """Give up a link that may have stalled, and make it again."""

    def close(self) -> None:
        """Send what is waiting, if that takes only a moment, and let go of the board."""

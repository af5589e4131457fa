"""The text of the memory file."""

from dataclasses import dataclass, field
from enum import StrEnum

import msgspec

from emulator.device.memory_migration import from_format_1, from_format_2
from firmware_sim.core.board import Side
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.machine.snapshot import Snapshot

FORMAT = 3
_MIGRATIONS = (from_format_1, from_format_2)

_NEWER = Text("it has format {version}, from a newer version of m800")
_UNKNOWN = Text("it has format {version}, from no known version of m800")
_DAMAGED = Text("it is damaged ({details})")

# A migration reads the data before its shape has been checked.
_SIGNS_OF_DAMAGE = (
    *(msgspec.DecodeError, RecursionError, UnicodeError),
    *(AttributeError, LookupError, TypeError, ValueError),
)


class Bus(StrEnum):
    SERIAL = "serial"
    BLUETOOTH = "bluetooth"
    SIMULATED = "simulated"


@dataclass(frozen=True)
class BoardAddress:
    """Where a physical board is found, and what tells it from other devices."""

    bus: Bus
    port: str
    """A serial port or a URL, a Bluetooth LE address, or a simulator's model."""
    name: str = ""
    """What the device calls itself."""
    kind: str | None = None
    """Its driver, if that is known."""
    identity: str = ""
    turned: bool | None = None
    """Which way round it lies, if the user has said so."""


@dataclass(frozen=True, slots=True)
class Preferences:
    """What front ends keep in the memory. The firmware never sees it."""

    marks: bool = True
    automatic_presses: bool = False
    panel: bool = True
    coach: bool = False
    bottom: Side | None = None
    """Who sits at the bottom of a board for three or more, if not the first side."""
    names: tuple[str, ...] = ()
    """The people's names, in the order of their sides. One that is not given is empty."""
    large_board: bool = False
    full_screen: bool = False
    text_percent: int = 100
    window_size: tuple[int, int] | None = None
    board_tags: dict[str, str] = field(default_factory=dict)
    """For a board that reads tags in its stones: the side that each tag belongs to."""
    board: BoardAddress | None = None
    """The physical board that was used last."""
    speech: bool = False

    @property
    def player(self) -> str:
        """The first person's name, or "" if none is given."""
        return self.names[0] if self.names else ""


class _Header(msgspec.Struct):
    format: int


class _Contents(_Header):
    preferences: Preferences
    firmware: Snapshot


def encode(snapshot: Snapshot, preferences: Preferences) -> str:
    compact = msgspec.json.encode(_Contents(FORMAT, preferences, snapshot))
    return msgspec.json.format(compact, indent=2).decode() + "\n"


def decode(text: str) -> tuple[Snapshot, Preferences]:
    try:
        version = msgspec.json.decode(text, type=_Header).format
        if not 1 <= version <= FORMAT:
            raise MalformedError((_NEWER if version > FORMAT else _UNKNOWN).given(version=version))
        data = msgspec.json.decode(text)
        for migrate in _MIGRATIONS[version - 1 :]:
            migrate(data["firmware"])
        contents = msgspec.convert(data, _Contents, str_keys=True)
    except MalformedError:
        raise
    except _SIGNS_OF_DAMAGE as error:
        raise MalformedError(_DAMAGED.given(details=str(error))) from None
    return contents.firmware, contents.preferences

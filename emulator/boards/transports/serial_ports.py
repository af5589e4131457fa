"""Listing, recognising and opening serial ports, with a remedy for each way in which that fails."""

import errno
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import serial
from serial.tools.list_ports_common import ListPortInfo

from emulator.boards.drivers import DRIVERS
from emulator.boards.transports.transport import TransportError
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text

SIMULATOR_FOLDER, SIMULATOR_PORT = "m800-", "board"
"""`m800 simulate` puts a link to its port in a temporary folder, as m800-dgt-1a2b3c4d/board."""

_READ_TIMEOUT = 0.1

# General-purpose chips have these ids too, so they only rank ports and never rule one out.
_USB_IDS = {
    (0x0403, 0x6001): ("dgt", "chesslink"),
    (0x045B, 0x8111): ("dgt",),
    (0x04D8, 0x000A): ("dgt",),
    (0x10C4, 0xEA60): ("certabo",),
}
_USB_VENDORS = {0x0403: "chesslink", 0x1A86: "line", 0x2341: "line", 0x2A03: "line"}
_COMMON_SERIAL_NUMBERS = (None, "", "0", "0001")
"""Those of chips that their maker has not numbered."""

_BLUETOOTH_NAME = re.compile("rfcomm|DGT_BT|PCS-REVII")
# Windows makes two ports for a Bluetooth device. The one for incoming calls has no address.
_WINDOWS_BLUETOOTH = re.compile(r"BTHENUM(?!.*&0{12}_)", re.IGNORECASE)
_PSEUDO_TERMINAL = re.compile(r"/dev/(pts/|ttys)\d+")

NO_PORT_ADVICE = Text(
    "Plug the board in and switch it on. If its port appears and vanishes on Linux, the braille"
    " service brltty has claimed it: remove brltty unless you need it"
)
_NO_LIST = Text("cannot list the serial ports ({details}); name the board's port with --port")
_UNUSABLE = Text("cannot use --port {name}: {details}")
_MISSING = Text("there is no port {name}. Plug the board in; `m800 ports` lists the ports")
_BUSY = Text(
    "the port {name} is busy. Close the other program that uses it; if you have just plugged "
    "the board in, try again in ten seconds"
)
_FORBIDDEN = Text("no permission to use the port {name}. {remedy}")
_NOT_SERIAL = Text("cannot open {name} as a serial port ({details}); `m800 ports` lists the ports")
_JOIN_A_GROUP = Text("Join the group that owns it, often dialout, then log in again")
_LEAVE_ROOT = Text(
    "It belongs to the group root: give it to dialout with a udev rule, and join that"
)
_JOIN_THE_GROUP = Text(
    "Join its group {group} (usermod -aG {group} $USER, as root), then log in again"
)


class PortMissingError(TransportError):
    """Nothing is plugged in there."""


# Listing


def listed_ports() -> list[ListPortInfo]:
    """The system's serial ports, the likeliest for a board first. None of them is opened."""
    try:
        # Merely importing it fails where the system lacks a function that it wants, as Wine does.
        from serial.tools.list_ports import comports

        by_number = sorted(comports())
    except Exception as error:
        raise TransportError(_NO_LIST.given(details=str(error))) from None
    return sorted(by_number, key=lambda port: (not likely_kinds(port), not is_removable(port)))


def running_simulators() -> dict[Path, str]:
    """The ports of this user's `m800 simulate` commands, each with its kind of board."""
    ports = {}
    for port in sorted(Path(tempfile.gettempdir()).glob(f"{SIMULATOR_FOLDER}*-*/{SIMULATOR_PORT}")):
        kind = port.parent.name.split("-")[1]
        with suppress(OSError):
            # A link that is older than its terminal was left behind, and leads to another's.
            is_live = port.is_char_device() and port.stat().st_ctime <= port.lstat().st_ctime
            if is_live and port.parent.stat().st_uid == os.getuid() and kind in DRIVERS:
                ports[port] = kind
    return ports


def likely_kinds(port: ListPortInfo) -> tuple[str, ...]:
    """The kinds of board that are known to look like this port."""
    if port.vid is None or port.pid is None:
        return ("dgt",) * is_bluetooth(port)
    by_vendor = (_USB_VENDORS[port.vid],) if port.vid in _USB_VENDORS else ()
    return _USB_IDS.get((port.vid, port.pid), by_vendor)


def is_bluetooth(port: ListPortInfo) -> bool:
    return bool(_BLUETOOTH_NAME.search(port.device) or _WINDOWS_BLUETOOTH.match(port.hwid))


def is_removable(port: ListPortInfo) -> bool:
    """Whether it is there only with its device. A built-in port exists even with nothing on it."""
    return port.vid is not None or is_bluetooth(port)


# Telling one device from another


def identity_of(port: ListPortInfo) -> str:
    """What tells a listed device from others, or "". With "@", only its USB socket does."""
    if port.vid is not None:
        is_numbered = port.serial_number not in _COMMON_SERIAL_NUMBERS
        mark = f"#{port.serial_number}" if is_numbered else f"@{port.location}"
        return f"usb {port.vid:04x}:{port.pid:04x} {mark}"
    if _WINDOWS_BLUETOOTH.match(port.hwid):
        return f"bluetooth {port.hwid}"
    # On macOS the port is named after the device. On Linux any device may be bound to it.
    return f"bluetooth {port.device}" if is_bluetooth(port) and "rfcomm" not in port.device else ""


class Sighting(NamedTuple):
    """A port that may be opened."""

    name: str
    identity: str
    is_wireless: bool = False

    @property
    def is_unique(self) -> bool:
        """Whether no other device can have this identity."""
        return bool(self.identity) and " @" not in self.identity


def look_at(name: str) -> Sighting:
    """What is known of the device at a port, a link to one or a URL, without opening it."""
    if "://" in name:
        return Sighting(name, "")
    if Path(name) in running_simulators():
        return Sighting(name, "simulator")
    with suppress(OSError, ValueError, RuntimeError, TransportError):
        target = Path(name).resolve()
        if _PSEUDO_TERMINAL.fullmatch(target.as_posix()):  # Its name is soon given to another.
            return Sighting(name, f"terminal {target} {target.stat().st_ctime_ns}")
        for port in listed_ports():
            if port.device in (name, str(target)):
                return Sighting(name, identity_of(port), is_bluetooth(port))
    return Sighting(name, "")


def find_again(name: str, identity: str) -> Sighting:
    """Where a device is now. A USB device is found under any name, and no other in its place."""
    if not identity.startswith("usb "):
        return look_at(name)
    names = [port.device for port in listed_ports() if identity_of(port) == identity]
    if not names:
        raise PortMissingError(_MISSING.given(name=name))
    return Sighting(name if look_at(name).identity == identity else names[0], identity)


# Opening


def open_port(name: str, baud_rate: int) -> serial.Serial:
    try:
        return serial.serial_for_url(name, baud_rate, timeout=_READ_TIMEOUT, exclusive=True)
    except ValueError as error:
        raise MalformedError(_UNUSABLE.given(name=name, details=str(error))) from None
    except Exception as error:  # termios.error, for one, is no OSError.
        raise _explained(name, error) from None


def _explained(name: str, error: Exception) -> TransportError:
    code = getattr(error, "errno", None)
    # On Windows pyserial only quotes the cause, and a port that is in use denies access.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return PortMissingError(_MISSING.given(name=name))
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return TransportError(_BUSY.given(name=name))
    if code in (errno.EACCES, errno.EPERM):
        return TransportError(_FORBIDDEN.given(name=name, remedy=_permission_remedy(name)))
    return TransportError(_NOT_SERIAL.given(name=name, details=str(error)))


def _permission_remedy(name: str) -> Text:
    try:
        group = Path(name).group()
    except (OSError, KeyError, NotImplementedError):
        return _JOIN_A_GROUP
    return _LEAVE_ROOT if group == "root" else _JOIN_THE_GROUP.given(group=group)

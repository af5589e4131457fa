"""Finding and opening serial ports, with a remedy for each way in which that fails."""

import errno
import re
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools.list_ports_common import ListPortInfo

from firmware_sim.core.errors import FailureError, MalformedError
from firmware_sim.core.texts import Text

_READ_TIMEOUT = 0.1

# General-purpose chips have these ids too, so they only rank ports and never rule one out.
_USB_IDS = {
    (0x0403, 0x6001): "dgt or chesslink",
    (0x045B, 0x8111): "dgt",
    (0x04D8, 0x000A): "dgt",
    (0x10C4, 0xEA60): "certabo",
}
_USB_VENDORS = {0x0403: "chesslink", 0x1A86: "line", 0x2341: "line", 0x2A03: "line"}
_BLUETOOTH_BOARD = re.compile("rfcomm|DGT_BT|PCS-REVII")

NO_PORT_ADVICE = Text(
    "Plug the board in and switch it on. If its port appears and vanishes on Linux, the braille"
    " service brltty has claimed it: remove brltty unless you need it"
)
_NO_LIST = Text("cannot list the serial ports ({details}); name the board's port with --port")
_NONE = Text("found no port for the board. {advice}. Or name a port with --port")
_SEVERAL = Text("the board could be on {others} or {last}; choose one with --port")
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


class PortError(FailureError):
    """The message names the remedy."""


def likely_board(port: ListPortInfo) -> str:
    """The kinds of board that are known to look like this port, if any."""
    if port.vid is None or port.pid is None:
        return "dgt" if _BLUETOOTH_BOARD.search(port.device) else ""
    return _USB_IDS.get((port.vid, port.pid)) or _USB_VENDORS.get(port.vid, "")


def is_candidate(port: ListPortInfo) -> bool:
    """Built-in ports exist whether or not anything is plugged in, so they must be named."""
    return port.vid is not None or bool(likely_board(port))


def listed_ports() -> list[ListPortInfo]:
    try:
        # Merely importing it fails where the system lacks a function that it wants, as Wine does.
        from serial.tools.list_ports import comports

        return list(comports())
    except Exception as error:
        raise PortError(_NO_LIST.given(details=str(error))) from None


def ranked_ports() -> list[ListPortInfo]:
    by_number = sorted(listed_ports())
    return sorted(by_number, key=lambda port: (not likely_board(port), not is_candidate(port)))


def only_candidate() -> str:
    """Several are never tried in turn: a greeting for one device is a command to another."""
    names = [port.device for port in ranked_ports() if is_candidate(port)]
    if not names:
        raise PortError(_NONE.given(advice=NO_PORT_ADVICE))
    if len(names) > 1:
        raise PortError(_SEVERAL.given(others=", ".join(names[:-1]), last=names[-1]))
    return names[0]


class BoardPort:
    """Where a board is plugged in. A USB board is found again even under another name."""

    def __init__(self, name: str, baud_rate: int) -> None:
        self.name = name
        self._baud_rate = baud_rate
        self._identity: tuple[object, ...] | None = None

    def open(self) -> serial.Serial:
        try:
            port = self._open(self.name)
        except ValueError as error:
            raise MalformedError(_UNUSABLE.given(name=self.name, details=str(error))) from None
        except Exception as error:  # termios.error, for one, is no OSError.
            raise PortError(_explanation(self.name, error).given(name=self.name)) from None
        names = (self.name, str(Path(self.name).resolve()))
        with suppress(PortError):
            same = (listed for listed in listed_ports() if listed.device in names)
            self._identity = next(map(_identity, same), None)
        return port

    def reopen(self) -> serial.Serial:
        listed = listed_ports() if self._identity else []
        names = [port.device for port in listed if _identity(port) == self._identity]
        return self._open(names[0] if len(names) == 1 else self.name)

    def _open(self, name: str) -> serial.Serial:
        return serial.serial_for_url(name, self._baud_rate, timeout=_READ_TIMEOUT, exclusive=True)


def _identity(port: ListPortInfo) -> tuple[object, ...] | None:
    return None if port.vid is None else (port.vid, port.pid, port.serial_number or port.location)


def _explanation(name: str, error: Exception) -> Text:
    code = getattr(error, "errno", None)
    # On Windows pyserial only quotes the cause, and a port that is in use denies access.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return _MISSING
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return _BUSY
    if code in (errno.EACCES, errno.EPERM):
        return _FORBIDDEN.given(remedy=_permission_remedy(name))
    return _NOT_SERIAL.given(details=str(error))


def _permission_remedy(name: str) -> Text:
    try:
        group = Path(name).group()
    except (OSError, KeyError, NotImplementedError):
        return _JOIN_A_GROUP
    return _LEAVE_ROOT if group == "root" else _JOIN_THE_GROUP.given(group=group)

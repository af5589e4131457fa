"""Finding and opening serial ports, with a remedy for each way in which that fails."""

import errno
import re
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools.list_ports_common import ListPortInfo

from emulator.handheld import MalformedError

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

NO_PORT_ADVICE = (
    "Plug the board in and switch it on. If its port appears and vanishes on Linux, the braille "
    "service brltty has claimed it: remove brltty unless you need it"
)


class PortError(OSError):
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
        raise PortError(
            f"cannot list the serial ports ({error}); name the board's port with --port"
        ) from None


def ranked_ports() -> list[ListPortInfo]:
    by_number = sorted(listed_ports())
    return sorted(by_number, key=lambda port: (not likely_board(port), not is_candidate(port)))


def only_candidate() -> str:
    """Several are never tried in turn: a greeting for one device is a command to another."""
    names = [port.device for port in ranked_ports() if is_candidate(port)]
    if not names:
        raise PortError(
            f"found no port for the board. {NO_PORT_ADVICE}. Or name a port with --port"
        )
    if len(names) > 1:
        raise PortError(f"the board could be on {' or '.join(names)}; choose one with --port")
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
            raise MalformedError(f"cannot use --port {self.name}: {error}") from None
        except Exception as error:  # termios.error, for one, is no OSError.
            raise PortError(_explanation(self.name, error)) from None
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


def _explanation(name: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial only quotes the cause, and a port that is in use denies access.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return f"there is no port {name}. Plug the board in; `m800 ports` lists the ports"
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return (
            f"the port {name} is busy. Close the other program that uses it; "
            "if you have just plugged the board in, try again in ten seconds"
        )
    if code in (errno.EACCES, errno.EPERM):
        return f"no permission to use the port {name}. {_permission_remedy(name)}"
    return f"cannot open {name} as a serial port ({error}); `m800 ports` lists the ports"


def _permission_remedy(name: str) -> str:
    try:
        group = Path(name).group()
    except (OSError, KeyError, NotImplementedError):
        return "Join the group that owns it, often dialout, then log in again"
    if group == "root":
        return "It belongs to the group root: give it to dialout with a udev rule, and join that"
    return f"Join its group {group} (usermod -aG {group} $USER, as root), then log in again"

"""Finds the boards that are plugged in or near. Nothing is opened, and nothing is sent."""

import re
import threading
from concurrent.futures import CancelledError, Future
from typing import TYPE_CHECKING, NamedTuple

from emulator.boards.drivers import DRIVERS, kind_advertised_as
from emulator.boards.transports import serial_ports
from emulator.boards.transports.transport import TransportError
from emulator.device.memory_format import BoardAddress, Bus
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import printable

if TYPE_CHECKING:
    from emulator.boards.transports.bluetooth import Advertisement

_LISTING_INTERVAL = 0.5
_LONGEST_NAME = 60
_BLUETOOTH_ADDRESS = re.compile(
    r"[0-9A-F]{2}(:[0-9A-F]{2}){5}|[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}", re.IGNORECASE
)
"""macOS hides a device's address, and gives a UUID in its place."""
_SERIAL_NAME = re.compile(r".*[/\\].*|COM\d+", re.IGNORECASE)

_NONE = Text("found no port for the board. {advice}. Or name a port with --port")
_SEVERAL = Text("the board could be on {others} or {last}; choose one with --port")
_NO_PROBING = Text(
    "--board auto asks only a port that is named, since another may be a printer's. "
    "Add --port; `m800 ports` lists the ports"
)
_NONE_NEAR = Text(
    "found no {name} over Bluetooth. Switch the board on, and close any app that is connected "
    "to it; `m800 ports` lists the boards that are near"
)
_NEITHER = Text("{cable}. Over Bluetooth: {bluetooth}")
_NO_BLUETOOTH = Text(
    "--board {kind} needs a serial port, not the Bluetooth LE device {name}; "
    "`m800 ports` lists the ports"
)


class FoundDevice(NamedTuple):
    """A device that may be a board."""

    address: BoardAddress
    likely_kinds: tuple[str, ...] = ()
    usb_id: str = ""
    is_removable: bool = True
    """False for a built-in port, which exists even with nothing on it."""


def serial_devices() -> list[FoundDevice]:
    """The system's serial ports, the likeliest for a board first."""
    return [
        FoundDevice(
            BoardAddress(
                Bus.SERIAL,
                port.device,
                "" if port.description == "n/a" else printable(port.description, _LONGEST_NAME),
                identity=serial_ports.identity_of(port),
            ),
            serial_ports.likely_kinds(port),
            "" if port.vid is None else f"{port.vid:04x}:{port.pid:04x}",
            serial_ports.is_removable(port),
        )
        for port in serial_ports.listed_ports()
    ]


def simulated_devices() -> list[FoundDevice]:
    """The boards that `m800 simulate` is acting as."""
    return [
        FoundDevice(BoardAddress(Bus.SERIAL, str(port), f"m800 simulate {kind}", kind), (kind,))
        for port, kind in serial_ports.running_simulators().items()
    ]


def bluetooth_devices() -> list[FoundDevice]:
    """The boards that advertise themselves over Bluetooth LE. It takes a few seconds."""
    from emulator.boards.transports import bluetooth

    return [_found(each) for each in bluetooth.scan(bluetooth.SCAN_TIME, lambda _: False).result()]


def _found(board: "Advertisement") -> FoundDevice:
    return FoundDevice(board.address, (board.address.kind or "",))


# For the command line


def locate(kind: str | None, port: str | None) -> BoardAddress:
    """The board that `--board` and `--port` mean. A kind of None is still to be found out."""
    if port is None:
        return _lone_board(kind) if kind else _lone_board_that_tells_its_kind()
    if not _is_bluetooth_le(kind, port):
        return BoardAddress(Bus.SERIAL, port, kind=kind)
    if kind is None:
        return BoardAddress(Bus.BLUETOOTH, port, port)
    if not DRIVERS[kind].gatt:
        raise MalformedError(_NO_BLUETOOTH.given(kind=kind, name=port))
    return _near(kind, port)


def _is_bluetooth_le(kind: str | None, port: str) -> bool:
    if _SERIAL_NAME.fullmatch(port):
        return False
    has_no_cable = kind is not None and not DRIVERS[kind].has_serial_port
    return bool(has_no_cable or _BLUETOOTH_ADDRESS.fullmatch(port) or kind_advertised_as(port))


def _lone_board(kind: str) -> BoardAddress:
    """The only port, a cable before Bluetooth. Several are never tried in turn."""
    driver = DRIVERS[kind]
    if not driver.has_serial_port:
        return _near(kind)
    ports = [each for each in serial_devices() if each.is_removable]
    if ports := [each for each in ports if each.usb_id] or ports:
        address = _only([each.address for each in ports])
        return BoardAddress(Bus.SERIAL, address.port, address.name, kind)
    no_cable = _NONE.given(advice=serial_ports.NO_PORT_ADVICE)
    if not driver.gatt:
        raise TransportError(no_cable)
    try:
        return _near(kind)
    except TransportError as error:
        raise TransportError(_NEITHER.given(cable=no_cable, bluetooth=error.cause)) from None


def _lone_board_that_tells_its_kind() -> BoardAddress:
    try:
        near = bluetooth_devices()
    except TransportError:
        near = []
    if not near:
        raise MalformedError(_NO_PROBING)
    return _only([each.address for each in near])


def _near(kind: str, name: str = "") -> BoardAddress:
    """The one board of this kind that has this name or address. A whole name beats a part."""
    from emulator.boards.transports import bluetooth

    def has_the_address(board: "Advertisement") -> bool:
        return board.address.port.upper() == name.upper()

    near = bluetooth.scan(bluetooth.SCAN_TIME, has_the_address).result()
    boards = [each.address for each in near if each.address.kind == kind and each.is_called(name)]
    if not boards:
        raise TransportError(_NONE_NEAR.given(name=name or DRIVERS[kind].title))
    return _only([each for each in boards if each.name.upper() == name.upper()] or boards)


def _only(addresses: list[BoardAddress]) -> BoardAddress:
    *others, last = (each.port for each in addresses)
    if others:
        raise TransportError(_SEVERAL.given(others=", ".join(others), last=last))
    return addresses[0]


# For the application


class DeviceScanner:
    """Keeps a list of devices up to date in the background, until it is closed."""

    def __init__(self) -> None:
        self.has_listed = False
        """Whether the ports have been listed once. The Bluetooth search has no end."""
        self.serial_problem: Text | None = None
        self.bluetooth_problem: Text | None = None
        self._order: dict[str, None] = {}
        self._wired: list[FoundDevice] = []
        self._near: dict[str, FoundDevice] = {}
        self._scan: Future[list[Advertisement]] | None = None
        self._closing = threading.Event()
        for job in (self._list_ports, self._listen):
            threading.Thread(target=job, name="board search", daemon=True).start()

    @property
    def devices(self) -> list[FoundDevice]:
        """The devices in the order in which they were first seen, so that none is displaced."""
        found = {each.address.port: each for each in (*self._wired, *self._near.values())}
        self._order |= dict.fromkeys(found)
        return [found[port] for port in self._order if port in found]

    def close(self) -> None:
        self._closing.set()
        if self._scan:
            self._scan.cancel()

    def _list_ports(self) -> None:
        while not self._closing.is_set():
            try:
                ports, self.serial_problem = serial_devices(), None
            except TransportError as error:
                ports, self.serial_problem = [], error.cause
            self._wired = [*simulated_devices(), *ports]
            self.has_listed = True
            self._closing.wait(_LISTING_INTERVAL)

    def _listen(self) -> None:
        from emulator.boards.transports import bluetooth

        while not self._closing.is_set():
            self._scan = bluetooth.scan(bluetooth.SCAN_TIME, self._note)
            try:
                self._near = {each.address.port: _found(each) for each in self._scan.result()}
                self.bluetooth_problem = None
            except TransportError as error:
                self._near, self.bluetooth_problem = {}, error.cause
                self._closing.wait(bluetooth.SCAN_TIME)
            except CancelledError:
                return

    def _note(self, board: "Advertisement") -> bool:
        """List a board at once, not only when the scan ends."""
        self._near = self._near | {board.address.port: _found(board)}
        return self._closing.is_set()

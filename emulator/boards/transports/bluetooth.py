"""Boards over Bluetooth LE, through bleak, whose event loop runs on a thread of its own.

bleak is also imported on that thread, so that the window never waits for it.
"""

import asyncio
import queue
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from emulator.boards.drivers import DRIVERS, kind_advertised_as
from emulator.boards.drivers.driver import Gatt
from emulator.boards.transports.transport import Event, LinkDown, LinkUp, Replies, TransportError
from emulator.device.memory_format import BoardAddress, Bus
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import printable

if TYPE_CHECKING:
    from bleak import BleakClient
    from bleak.backends.device import BLEDevice
    from bleak.backends.scanner import AdvertisementData

_Result = TypeVar("_Result")

SCAN_TIME = 3.0
"""Seconds in which every board that is near has advertised itself."""

RETRY_INTERVAL = 1.0
_WRITE_INTERVAL = 0.1
_PAUSE_AFTER_CONNECTING = 0.2
_PATIENCE_ON_CLOSING = 1.5
_MOST_WAITING_EVENTS = 4096
_LONGEST_NAME = 40

_NO_ADAPTER = Text("this computer has no Bluetooth LE adapter, or its Bluetooth service is off")
_SWITCHED_OFF = Text("Bluetooth is switched off. Switch it on in the system's settings")
_DENIED = Text(
    "no permission to use Bluetooth. Allow it in the system's privacy settings, or on Linux join "
    "the group bluetooth and log in again"
)
_CANNOT_SCAN = Text("cannot search with Bluetooth: {details}")
_CANNOT_CONNECT = Text(
    "cannot connect to {name} ({details}). Close any app that uses it, and switch it off and on"
)


class Advertisement(NamedTuple):
    """A board that is near."""

    address: BoardAddress
    device: "BLEDevice"

    def is_called(self, name_or_address: str) -> bool:
        """Whether this is the board's address, or its name or the beginning of that."""
        wanted = name_or_address.upper()
        return wanted == self.address.port.upper() or self.address.name.upper().startswith(wanted)


class _Radio:
    """The one event loop. Scans take turns, since BlueZ allows a program only one at a time."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.scanning = asyncio.Lock()
        threading.Thread(target=self.loop.run_forever, name="bluetooth", daemon=True).start()

    def run(self, job: Coroutine[Any, Any, _Result]) -> Future[_Result]:
        return asyncio.run_coroutine_threadsafe(job, self.loop)


_radio = cache(_Radio)


def scan(seconds: float, is_enough: Callable[[Advertisement], bool]) -> Future[list[Advertisement]]:
    """Begin to listen for boards, until the time is up or one `is_enough`. None is connected to."""
    return _radio().run(_scan(seconds, is_enough))


async def _scan(seconds: float, is_enough: Callable[[Advertisement], bool]) -> list[Advertisement]:
    from bleak import BleakScanner

    found: dict[str, Advertisement] = {}
    enough = asyncio.Event()

    def note(device: "BLEDevice", data: "AdvertisementData") -> None:
        name = printable(data.local_name or device.name or "", _LONGEST_NAME)
        if kind := kind_advertised_as(name):
            address = BoardAddress(Bus.BLUETOOTH, device.address, name, kind)
            found[device.address] = Advertisement(address, device)
            if is_enough(found[device.address]):
                enough.set()

    try:
        async with _radio().scanning, BleakScanner(note):
            with suppress(TimeoutError):
                await asyncio.wait_for(enough.wait(), seconds)
    except Exception as error:  # Each system's back end has errors of its own.
        raise TransportError(_explanation(error)) from None
    return list(found.values())


def _explanation(error: Exception) -> Text:
    from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError

    if isinstance(error, BleakBluetoothNotAvailableError):
        if error.reason.name.startswith("DENIED"):
            return _DENIED
        return _SWITCHED_OFF if error.reason.name == "POWERED_OFF" else _NO_ADAPTER
    cause = error.dbus_error.rpartition(".")[2] if isinstance(error, BleakDBusError) else ""
    if cause in ("AccessDenied", "NotAuthorized") or isinstance(error, PermissionError):
        return _DENIED
    if cause == "NotReady":
        return _SWITCHED_OFF
    has_no_bus = isinstance(error, FileNotFoundError | ConnectionRefusedError)
    if has_no_bus or cause in ("ServiceUnknown", "NameHasNoOwner", "NoSuchUnit"):
        return _NO_ADAPTER
    return _CANNOT_SCAN.given(details=_details(error))


def _details(error: Exception) -> str:
    return " ".join(str(error).split()) or type(error).__name__


class BluetoothTransport:
    """A `Transport` to the board with this address or name, and from then on only to that one."""

    def __init__(self, address: BoardAddress) -> None:
        self._address = address
        self._inbox: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        """The messages to write. None ends the present connection."""
        self._sent = self._taken = 0
        self._is_up = self._is_closing = False
        self._job = _radio().run(self._keep_connected())

    def receive(self) -> Iterator[Event]:
        while not self._inbox.empty():
            yield self._inbox.get()

    @property
    def is_congested(self) -> bool:
        return self._sent > self._taken

    def send(self, message: bytes) -> None:
        self._sent += 1
        _radio().loop.call_soon_threadsafe(self._outbox.put_nowait, message)

    def reconnect(self) -> None:
        _radio().loop.call_soon_threadsafe(self._outbox.put_nowait, None)

    def close(self) -> None:
        self._is_closing = True
        if self._is_up:
            self.reconnect()
            wait([self._job], _PATIENCE_ON_CLOSING)
        self._job.cancel()

    async def _keep_connected(self) -> None:
        while not self._is_closing:
            try:
                boards = filter(self._is_ours, await _scan(SCAN_TIME, self._is_ours))
                if board := next(boards, None):
                    await self._relay(board)
                self._inbox.put(LinkDown())
            except TransportError as error:
                self._inbox.put(LinkDown(error.cause))
            if not self._is_closing:
                await asyncio.sleep(RETRY_INTERVAL)

    def _is_ours(self, board: Advertisement) -> bool:
        wanted = self._address
        return board.is_called(wanted.port) and wanted.kind in (None, board.address.kind)

    async def _relay(self, board: Advertisement) -> None:
        """Connect, and carry bytes both ways until the link ends."""
        from bleak import BleakClient

        gatt = DRIVERS[board.address.kind or ""].gatt
        assert gatt
        was_up = False
        try:
            async with BleakClient(board.device, lambda _: self._end_link()) as client:
                await self._subscribe(client, gatt)
                await asyncio.sleep(_PAUSE_AFTER_CONNECTING)
                self._address = replace(board.address, turned=self._address.turned)
                self._discard_outbox()
                if client.is_connected:
                    self._is_up = was_up = True
                    self._inbox.put(LinkUp(self._address, is_wireless=True, can_stall=True))
                    await self._write(client, gatt)
        except Exception as error:
            if not was_up:  # Otherwise a write has met the lost link, which is no news.
                cause = _CANNOT_CONNECT.given(name=board.address.name, details=_details(error))
                raise TransportError(cause) from None
        finally:
            self._is_up = False

    async def _subscribe(self, client: "BleakClient", gatt: Gatt) -> None:
        await client.start_notify(gatt.notify, lambda _, data: self._deliver(bytes(data)))
        if gatt.notify_replies:
            await client.start_notify(
                gatt.notify_replies, lambda _, data: self._deliver(Replies(bytes(data)))
            )

    async def _write(self, client: "BleakClient", gatt: Gatt) -> None:
        """Write each message whole, with a pause after it, and with a response if possible."""
        characteristic = client.services.get_characteristic(gatt.write)
        with_response = characteristic is None or "write" in characteristic.properties
        while (message := await self._outbox.get()) is not None:
            try:
                await client.write_gatt_char(gatt.write, message, response=with_response)
                await asyncio.sleep(_WRITE_INTERVAL)
            finally:
                self._taken += 1

    def _end_link(self) -> None:
        self._outbox.put_nowait(None)

    def _discard_outbox(self) -> None:
        """Drop what was meant for an earlier connection."""
        while not self._outbox.empty():
            self._taken += self._outbox.get_nowait() is not None

    def _deliver(self, data: bytes | Replies) -> None:
        if self._is_up and self._inbox.qsize() < _MOST_WAITING_EVENTS:
            self._inbox.put(data)

"""The board in use: connecting, remembering, pausing and testing it."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from emulator.boards.board_test import BoardTest
from emulator.boards.drivers import DRIVERS
from emulator.boards.drivers.driver import Sensing
from emulator.boards.link import BoardLink, BoardOutput
from emulator.boards.physical_board import PhysicalBoard
from emulator.boards.simulators import MODELS
from emulator.boards.simulators.in_process import InProcessBoard
from emulator.boards.tracker.tracker import QUIET_TIME
from emulator.boards.transports.transport import Transport
from emulator.device.device import Device
from emulator.device.memory_format import BoardAddress, Bus

SERVICE_INTERVAL = 0.008
"""The most seconds between two calls of `Connection.service` while a board is there."""


def open_link(address: BoardAddress, *, is_chosen: bool, must_open: bool = False) -> BoardLink:
    """A link to a real board, which connects in the background. See `SerialTransport`."""
    transport: Transport
    # Imported only here, so that nobody without a board waits for bleak or pyserial to load.
    if address.bus is Bus.BLUETOOTH:
        from emulator.boards.transports.bluetooth import BluetoothTransport

        transport = BluetoothTransport(address)
    else:
        from emulator.boards.transports.serial_transport import SerialTransport

        transport = SerialTransport(address, is_chosen=is_chosen, must_open=must_open)
    return BoardLink(address, transport)


class Connection:
    """At most one board for a device. It is played on, tested, or paused with its link kept."""

    def __init__(
        self,
        device: Device,
        quiet_time: float = QUIET_TIME,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.link: BoardLink | None = None
        self.test: BoardTest | None = None
        self.simulated: InProcessBoard | None = None
        self.turned: bool | None = None
        """Which way round the board lies. With None, the pieces' colours decide."""
        self.is_paused = False
        self._device = device
        self._quiet_time = quiet_time
        self._clock = clock
        self._board: PhysicalBoard | None = None
        self._is_awaited = False
        self._closings: list[threading.Thread] = []

    @property
    def senses_pieces(self) -> bool:
        """Whether moves are made with pieces on a board, and not by presses."""
        return self.is_in_use and bool(self.link and self.link.sensing is not Sensing.PRESSES)

    @property
    def is_in_use(self) -> bool:
        """Whether the game is being played on a board just now."""
        return bool(self._board and self._board.is_in_use)

    @property
    def sensing(self) -> Sensing | None:
        """What the board senses, if one is connected and not paused."""
        return self.link.sensing if self.link and self.link.is_up and not self.is_paused else None

    def connect(
        self, address: BoardAddress, *, is_awaited: bool = False, must_open: bool = False
    ) -> None:
        """Connect to a board that the user has picked or named, in place of any other.

        With `is_awaited` the LCD says "No board" until it is there. With `must_open`, a port that
        cannot be opened at once raises `TransportError`.
        """
        self._use(self._open(address, is_chosen=True, must_open=must_open), is_awaited)

    def connect_remembered(self) -> None:
        """Connect to the board that was used last, if any, whenever it appears."""
        address = self._device.preferences.board
        if address and address.kind in DRIVERS and self.link is None:
            is_usable = {
                Bus.SERIAL: True,
                Bus.BLUETOOTH: DRIVERS[address.kind].gatt is not None,
                Bus.SIMULATED: address.port in MODELS,
            }
            if is_usable[address.bus]:
                self._use(self._open(address, is_chosen=False), is_awaited=False)

    def forget(self) -> None:
        """Let go of the board, and do not look for it again. A real one follows a simulated."""
        was_trial = self._is_trial
        self._release()
        if was_trial:
            self.connect_remembered()
        else:
            self._remember(None)

    def pause(self, is_paused: bool) -> None:
        """Play on without the board, or return to it."""
        self.is_paused = is_paused
        self._arrange()

    def set_aside(self) -> None:
        """Play on without the board for as long as it cannot be used, with no notice on the LCD."""
        if self._board:
            self._board.set_aside()

    def turn(self, turned: bool | None) -> None:
        self.turned = turned
        self._arrange()

    def start_test(self) -> None:
        """Test the board. The game hears nothing of it until `end_test`."""
        self.test = BoardTest(self.link) if self.link else None
        self._arrange()

    def end_test(self) -> None:
        self.test = None
        self._arrange()

    def service(self) -> None:
        """Pass the board's news on, and answer it. Never blocks."""
        link, now = self.link, self._clock()
        if link is None:
            return
        if self.test:
            self.test.service(now)
        elif self._board:
            self._board.service(now)
        else:
            for _ in link.receive(now):
                pass
            link.show(BoardOutput())
        if link.has_answered and not self._is_trial:
            self._remember(replace(link.address, turned=self.turned))

    def close(self) -> None:
        """Put the board's lights out and let go of it. This may have to wait for it."""
        self._release()
        for thread in self._closings:
            thread.join()

    @property
    def _is_trial(self) -> bool:
        """Whether a simulated board is in use while a real one is remembered, and must stay so."""
        remembered = self._device.preferences.board
        return bool(self.simulated and remembered and remembered.bus is not Bus.SIMULATED)

    def _open(
        self, address: BoardAddress, *, is_chosen: bool, must_open: bool = False
    ) -> BoardLink:
        self._release()
        if address.bus is not Bus.SIMULATED:
            return open_link(address, is_chosen=is_chosen, must_open=must_open)
        view = self._device.view
        self.simulated = InProcessBoard(address, view.rules, view.position.pieces, self._clock)
        return BoardLink(self.simulated.address, self.simulated)

    def _use(self, link: BoardLink, is_awaited: bool) -> None:
        self.link, self.turned, self._is_awaited = link, link.address.turned, is_awaited
        self._arrange()

    def _arrange(self) -> None:
        """Join the link to the device anew, if it is to be played on."""
        if self._board:
            self._board.close()
        self._board = None
        if self.link and not (self.is_paused or self.test):
            self._board = PhysicalBoard(
                self._device,
                self.link,
                turned=self.turned,
                quiet_time=self._quiet_time,
                is_awaited=self._is_awaited,
            )

    def _release(self) -> None:
        if self.link:
            thread = threading.Thread(target=self.link.close, name="board closing", daemon=True)
            self._closings = [*filter(threading.Thread.is_alive, self._closings), thread]
            thread.start()
        self.link = self.test = self.simulated = None
        self.is_paused = False
        self._arrange()

    def _remember(self, address: BoardAddress | None) -> None:
        if address != self._device.preferences.board:
            self._device.preferences = replace(self._device.preferences, board=address)

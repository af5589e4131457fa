"""Bytes to and from a serial port, on threads of their own, across pulled cables."""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

import serial

from emulator.boards.wire import Cable

_RETRY_INTERVAL = 0.5
_MOST_WAITING_READS = 256
_MOST_BYTES_AT_ONCE = 8192
_PATIENCE_ON_CLOSING = 0.5


class Link:
    """A `Wire` over pyserial.

    A dying port raises SerialException, OSError, termios.error or TypeError, depending on the
    call and the moment. They all mean the same, so all are caught.
    """

    def __init__(self, port: serial.Serial, reopen: Callable[[], serial.Serial]) -> None:
        self._port = port
        self._reopen = reopen
        self._inbox: queue.Queue[bytes | Cable] = queue.Queue(_MOST_WAITING_READS)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._reader = threading.Thread(target=self._read, name="board reader", daemon=True)
        self._writer = threading.Thread(target=self._write, name="board writer", daemon=True)
        self._reader.start()
        self._writer.start()

    def receive(self) -> Iterator[bytes | Cable]:
        """A flood is handed over in portions, so that the caller stays responsive."""
        received = 0
        while received < _MOST_BYTES_AT_ONCE and not self._inbox.empty():
            news = self._inbox.get()
            received += len(news) if isinstance(news, bytes) else 0
            yield news

    @property
    def is_congested(self) -> bool:
        return not self._outbox.empty()

    def send(self, data: bytes) -> None:
        if data:
            self._outbox.put(data)

    def close(self) -> None:
        self._outbox.put(None)
        self._writer.join(_PATIENCE_ON_CLOSING)
        self._closing.set()
        self._reader.join(_PATIENCE_ON_CLOSING)

    def _read(self) -> None:
        while True:
            self._deliver(Cable.PLUGGED_IN)
            with suppress(Exception):
                while not self._closing.is_set():
                    if data := self._port.read(self._port.in_waiting or 1):
                        self._deliver(data)
            self._deliver(Cable.PULLED)
            self._release_port()
            if not self._await_port():
                return

    def _deliver(self, news: bytes | Cable) -> None:
        while not self._closing.is_set():
            with suppress(queue.Full):
                self._inbox.put(news, timeout=_RETRY_INTERVAL / 5)
                return

    def _release_port(self) -> None:
        with suppress(Exception):
            self._port.cancel_write()  # Ports behind a URL have no such method.
        with suppress(Exception):
            self._port.close()

    def _await_port(self) -> bool:
        """False if the link is closed before the port is back."""
        while not self._closing.wait(_RETRY_INTERVAL):
            with suppress(Exception):
                self._port = self._reopen()
                return True
        return False

    def _write(self) -> None:
        for data in iter(self._outbox.get, None):
            with suppress(Exception):  # The reader notices a dead port too.
                self._port.write(data)

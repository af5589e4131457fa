"""Bytes to and from a serial port or a socket, on threads of their own, across pulled cables."""

import itertools
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import serial

from emulator.boards.drivers import DRIVERS
from emulator.boards.drivers.detection import LISTENING, PROBES, Probe, is_of, kind_heard
from emulator.boards.transports.serial_ports import (
    PortMissingError,
    Sighting,
    find_again,
    look_at,
    open_port,
)
from emulator.boards.transports.transport import Event, LinkDown, LinkUp, Probing
from emulator.device.memory_format import BoardAddress
from firmware_sim.core.errors import WordedError
from firmware_sim.core.texts import Text

RETRY_INTERVAL = 0.5
LISTENING_TIME = 4.0
"""Seconds in which a doubtful device must speak. An Arduino takes up to three to start."""

_PROBING_ROUNDS = 2
_MOST_WAITING_READS = 256
_MOST_BYTES_AT_ONCE = 8192
_MOST_BYTES_PROBED = 4096
_PATIENCE_ON_CLOSING = 0.5

_NO_ANSWER = Text("no board answers on {name}. Switch it on and try again, or say which kind it is")
_NOT_SURE = Text(
    "nothing shows that the device on {name} is your board, so nothing was sent to it. "
    "If it is, pick it"
)


class SerialTransport:
    """A `Transport` over pyserial.

    A dying port raises SerialException, OSError, termios.error or TypeError, depending on the
    call and the moment. They all mean the same, so all are caught.
    """

    def __init__(self, address: BoardAddress, *, is_chosen: bool, must_open: bool = False) -> None:
        """Connect now or whenever the board appears. With `must_open`, now or raise.

        A port that the user has just chosen is trusted. One that is only remembered is written to
        only if its device has the same identity, or has spoken in the board's protocol.
        """
        self._address = address
        self._detects_kind = address.kind is None
        self._is_trusted = is_chosen
        self._doubted: Sighting | None = None
        """A device that has failed to speak. It is left alone until it is plugged in anew."""
        self._port: serial.Serial | None = None
        """Set only while the link is up, so that nothing is written to any other."""
        self._problem: Text | None = None
        self._last_failure: Text | None = None
        self._inbox: queue.Queue[Event] = queue.Queue(_MOST_WAITING_READS)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._closing, self._stalled = threading.Event(), threading.Event()
        if must_open:
            self._connect()
        self._reader = threading.Thread(target=self._read, name="board reader", daemon=True)
        self._writer = threading.Thread(target=self._write, name="board writer", daemon=True)
        self._reader.start()
        self._writer.start()

    def receive(self) -> Iterator[Event]:
        """The waiting events.

        A flood is handed over in portions, so that the caller stays responsive.
        """
        received = 0
        while received < _MOST_BYTES_AT_ONCE and not self._inbox.empty():
            event = self._inbox.get()
            received += len(event) if isinstance(event, bytes) else 0
            yield event

    @property
    def is_congested(self) -> bool:
        return not self._outbox.empty()

    def send(self, message: bytes) -> None:
        self._outbox.put(message)

    def reconnect(self) -> None:
        self._stalled.set()

    def close(self) -> None:
        self._outbox.put(None)
        self._writer.join(_PATIENCE_ON_CLOSING)
        self._closing.set()
        self._reader.join(_PATIENCE_ON_CLOSING)

    # The threads

    def _write(self) -> None:
        for message in iter(self._outbox.get, None):
            with suppress(Exception):  # The reader notices a dead port too.
                if port := self._port:
                    port.write(message)

    def _read(self) -> None:
        while True:
            if self._port or self._try_to_connect():
                self._relay()
            if self._closing.wait(0 if self._stalled.is_set() else RETRY_INTERVAL):
                return

    def _relay(self) -> None:
        """Pass on what the port reads until it dies, and then release it."""
        port = self._port
        assert port
        try:
            while not (self._closing.is_set() or self._stalled.is_set()):
                if data := port.read(port.in_waiting or 1):
                    self._deliver(data)
        except Exception:
            self._deliver(LinkDown())
        self._port = None
        _release(port)

    def _deliver(self, event: Event) -> None:
        while not self._closing.is_set():
            with suppress(queue.Full):
                self._inbox.put(event, timeout=RETRY_INTERVAL / 5)
                return

    # Connecting

    def _try_to_connect(self) -> bool:
        was_up = self._stalled.is_set()
        self._stalled.clear()
        try:
            self._connect()
        except WordedError as error:
            self._doubted = None
            problem = None if isinstance(error, PortMissingError) else error.cause
            # A port is often busy or forbidden for a moment, just after it has appeared.
            is_lasting, self._last_failure = problem == self._last_failure, problem
            if was_up or (is_lasting and problem != self._problem):
                self._report(problem)
        except Exception:  # The port has died while it was being listened to.
            self._report(None)
        return self._port is not None

    def _report(self, problem: Text | None) -> None:
        self._problem = problem
        self._deliver(LinkDown(problem))

    def _connect(self) -> None:
        known = self._address
        seen = find_again(known.port, known.identity)
        if seen == self._doubted:
            return
        is_same = seen.is_unique and seen.identity == known.identity
        kind = None if self._detects_kind and not is_same else known.kind
        port = open_port(seen.name, DRIVERS[kind].baud_rate if kind else PROBES[0].baud_rate)
        try:
            heard = b""
            if kind is None:
                kind, heard = self._detect(port, seen)
            elif not (is_same or self._is_trusted):
                kind, heard = self._verify(port, seen, kind)
            if kind:
                self._go_up(port, look_at(seen.name), kind, heard)
        finally:
            if port is not self._port:
                _release(port)

    def _go_up(self, port: serial.Serial, seen: Sighting, kind: str, heard: bytes) -> None:
        if port.baudrate != DRIVERS[kind].baud_rate:
            port.baudrate = DRIVERS[kind].baud_rate
        self._address = replace(self._address, port=seen.name, identity=seen.identity, kind=kind)
        self._port, self._is_trusted, self._problem = port, True, None
        self._last_failure = None
        self._deliver(LinkUp(self._address, seen.is_wireless, can_stall="://" in seen.name))
        self._deliver(heard)

    def _detect(self, port: serial.Serial, seen: Sighting) -> tuple[str | None, bytes]:
        """The kind of the board and its first bytes. After a few questions it only listens."""
        self._deliver(Probing())
        questions = PROBES * _PROBING_ROUNDS
        for number, probe in enumerate(itertools.chain(questions, itertools.cycle(LISTENING))):
            if number == len(questions):
                self._report(_NO_ANSWER.given(name=seen.name))
            for heard in self._listen(port, probe):
                if kind := kind_heard(heard, probe):
                    # Only a Revelation's name tells it from a plain board.
                    return ("revelation" if "PCS-REVII" in seen.name else kind), heard
            if self._closing.is_set():
                break
        return None, b""

    def _verify(self, port: serial.Serial, seen: Sighting, kind: str) -> tuple[str | None, bytes]:
        """The kind and the first bytes, if the device speaks like such a board unasked."""
        for heard in self._listen(port, Probe(port.baudrate, b"", LISTENING_TIME)):
            if is_of(kind, heard):
                return kind, heard
        self._doubted = seen
        self._report(_NOT_SURE.given(name=seen.name))
        return None, b""

    def _listen(self, port: serial.Serial, probe: Probe) -> Iterator[bytes]:
        """Ask the probe's question, and yield all that has been heard each time that it grows."""
        if port.baudrate != probe.baud_rate:
            port.baudrate = probe.baud_rate
        if probe.question and not self._closing.is_set():
            port.write(probe.question)
        heard, end = b"", time.monotonic() + probe.seconds
        while time.monotonic() < end and not self._closing.is_set():
            if data := port.read(port.in_waiting or 1):
                heard = (heard + data)[-_MOST_BYTES_PROBED:]
                yield heard


def _release(port: serial.Serial) -> None:
    with suppress(Exception):
        port.cancel_write()  # Ports behind a URL have no such method.
    with suppress(Exception):
        port.close()

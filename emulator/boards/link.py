"""Runs a board's driver over a transport: what is sent when, and whether it still answers."""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from emulator.boards.drivers import DRIVERS
from emulator.boards.drivers.driver import (
    AnyScan,
    Battery,
    BoardReport,
    ClockFace,
    Driver,
    Greeting,
    NotUnderstood,
    PresenceScan,
    Sensing,
)
from emulator.boards.transports.transport import LinkDown, LinkUp, Probing, Replies, Transport
from emulator.device.memory_format import BoardAddress
from firmware_sim.core.board import Square
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import Tone

SILENCE = 4.0
"""Seconds without a report that count as a fault. An Arduino takes up to three to start."""

_LONGEST_STEP = 0.5
"""Of a longer time between two calls, the rest is a pause of our own, in which nobody asked."""

_HEARTBEAT_INTERVAL = 1.5
_BATTERY_INTERVAL = 60.0
_MOST_TRAFFIC_KEPT = 200


class BoardOutput(NamedTuple):
    """What a board should show, as far as it can."""

    text: str = ""
    lights: tuple[Square, ...] = ()
    clock: ClockFace = ClockFace()


class Traffic(NamedTuple):
    is_from_board: bool
    data: bytes


class BoardLink:
    """One board, across all its connections. Time is an argument, in seconds."""

    def __init__(self, address: BoardAddress, transport: Transport) -> None:
        self.address = address
        """It gains the board's kind and identity when the board is first connected."""
        self.sensing = DRIVERS[address.kind].sensing[0] if address.kind else None
        self.battery: Battery | None = None
        self.latest_scan: AnyScan | None = None
        self.problem: Text | None = None
        """What keeps the link down, if that is more than the board's absence."""
        self.is_wireless = False
        self.is_probing = False
        self.is_silent = False
        self.has_been_up = False
        self.has_answered = False
        """Whether anything valid has ever come from the board."""
        self.traffic: deque[Traffic] = deque(maxlen=_MOST_TRAFFIC_KEPT)
        """The latest bytes both ways. The board test empties it."""
        self._transport = transport
        self._session: _Session | None = None
        self._has_greeted = False

    @property
    def is_up(self) -> bool:
        return self._session is not None

    @property
    def driver(self) -> Driver | None:
        return self._session.driver if self._session else None

    def receive(self, now: float) -> Iterator[BoardReport | LinkDown]:
        """What the board has reported since the last call, and each loss of the link, in order."""
        if self._session:
            self._session.advance(now)
        for event in self._transport.receive():
            match event:
                case LinkUp():
                    self._go_up(event, now)
                case LinkDown() | Probing():
                    self._session = self.latest_scan = self.battery = None
                    self.is_silent, self.is_probing = False, isinstance(event, Probing)
                    self.problem = event.problem if isinstance(event, LinkDown) else None
                    yield LinkDown(self.problem)
                case bytes() | Replies():
                    yield from self._decode(event)
        self._watch_silence()

    def show(self, output: BoardOutput, tones: Iterable[Tone] = ()) -> bool:
        """Send whatever is due. Returns False if the tones had to wait, as all else does."""
        if not self._session or self._transport.is_congested:
            return False
        for message in self._session.due_messages(output, tones):
            self.traffic.append(Traffic(False, message))
            self._transport.send(message)
        return True

    def greet_again(self) -> None:
        """Poll the board as if it had just been connected."""
        if self._session:
            self._session.begin_again()

    def close(self) -> None:
        """Put the lights out and let go of the board. This may have to wait for it."""
        if self._session:
            delay, messages = self._session.last_messages()
            time.sleep(delay)
            for message in messages:
                self._transport.send(message)
        self._transport.close()

    def _go_up(self, link: LinkUp, now: float) -> None:
        assert link.address.kind
        if link.address.kind != self.address.kind:
            self.sensing = DRIVERS[link.address.kind].sensing[0]
        self.address, self.is_wireless, self.problem = link.address, link.is_wireless, None
        self.is_probing, self.has_been_up = False, True
        self._session = _Session(link, now)

    def _decode(self, event: bytes | Replies) -> list[BoardReport]:
        if not self._session:
            return []
        driver = self._session.driver
        data = event if isinstance(event, bytes) else event.data
        self.traffic.append(Traffic(True, data))
        reports = driver.decode(data) if isinstance(event, bytes) else driver.decode_replies(data)
        if valid := [report for report in reports if not isinstance(report, NotUnderstood)]:
            self._session.note(valid)
            self.has_answered, self.is_silent = True, False
        for report in valid:
            if isinstance(report, Battery):
                self.battery = report
            elif isinstance(report, AnyScan):
                self.latest_scan = report
                is_presence = isinstance(report, PresenceScan)
                self.sensing = Sensing.PRESENCE if is_presence else Sensing.PIECES
            self._has_greeted |= isinstance(report, Greeting)
        return reports

    def _watch_silence(self) -> None:
        session = self._session
        if not (session and session.is_overdue):
            return
        # A board of buttons need not answer a greeting, and may have shown that it works.
        is_buttons = Sensing.PRESSES in session.driver.sensing
        if is_buttons and self.has_answered and not (session.can_stall and self._has_greeted):
            return
        self.is_silent, self.latest_scan = True, None
        if session.can_stall:
            session.silence = 0
            self._transport.reconnect()


class _Session:
    """One connection: it polls the board, and keeps to the pauses that the board needs."""

    def __init__(self, link: LinkUp, now: float) -> None:
        self.driver = DRIVERS[link.address.kind or ""]()
        self.can_stall = link.can_stall
        self.silence = 0.0
        self._has_answered = False
        self._now = self._poll_at = now
        self._battery_at = now if link.is_wireless else math.inf
        self._lit_at = self._sent_at = -math.inf
        self._text: str | None = None
        self._lights: tuple[Square, ...] | None = None
        self._unsent: deque[bytes] = deque()

    @property
    def is_overdue(self) -> bool:
        return self._polls and self.silence >= SILENCE

    def begin_again(self) -> None:
        self._has_answered, self.silence, self._poll_at = False, 0, self._now

    def advance(self, now: float) -> None:
        self.silence += min(now - self._now, _LONGEST_STEP)
        self._now = now

    def note(self, reports: Sequence[BoardReport]) -> None:
        """Note that the board is alive."""
        if Greeting() in reports or not self._has_answered or self.is_overdue:
            self._text = self._lights = None  # It may have started since it was last told.
        if any(isinstance(report, Battery) for report in reports):
            self._battery_at = self._now + _BATTERY_INTERVAL
        self._has_answered, self.silence = True, 0
        self._poll_at = self._now + self._poll_interval

    def due_messages(self, output: BoardOutput, tones: Iterable[Tone]) -> list[bytes]:
        if not self._unsent:
            self._unsent.extend(filter(None, self._encode(output, tones)))
        messages = []
        while self._unsent and self._now - self._sent_at >= self.driver.command_interval:
            messages.append(self._unsent.popleft())
            self._sent_at = self._now
        return messages

    def last_messages(self) -> tuple[float, list[bytes]]:
        """The seconds to wait, and then the messages that put the lights out and free the clock."""
        driver = self.driver
        lights_out = driver.encode_lights(()) if self._lights or self._unsent else []
        delay = max(0, self._lit_at + driver.light_interval - self._now) if lights_out else 0
        return delay, list(filter(None, [*lights_out, driver.release_clock()]))

    def _encode(self, output: BoardOutput, tones: Iterable[Tone]) -> Iterator[bytes]:
        """The messages that are due.

        Lights that must wait are not queued: only the newest pattern is sent.
        """
        driver, now = self.driver, self._now
        if self._polls and now >= self._poll_at:
            self._poll_at = now + self._poll_interval
            yield from driver.poll
        if self._has_answered and now >= self._battery_at:
            self._battery_at = now + _BATTERY_INTERVAL
            yield driver.battery_request
        if output.text != self._text:
            self._text = output.text
            yield driver.encode_text(output.text)
        wait = driver.light_refresh if output.lights == self._lights else driver.light_interval
        if now - self._lit_at >= wait:
            self._lights, self._lit_at = output.lights, now
            yield from driver.encode_lights(output.lights)
        yield driver.encode_clock(output.clock, now)
        yield from map(driver.encode_tone, tones)

    @property
    def _is_buttons(self) -> bool:
        """Whether the board reports only changes, so that its silence means nothing."""
        return Sensing.PRESSES in self.driver.sensing

    @property
    def _polls(self) -> bool:
        """Whether the board is polled.

        A board of buttons is polled until it answers, and on a link that could stall.
        """
        return not self._is_buttons or not self._has_answered or self.can_stall

    @property
    def _poll_interval(self) -> float:
        is_heartbeat = self._is_buttons and self._has_answered
        return _HEARTBEAT_INTERVAL if is_heartbeat else self.driver.poll_interval

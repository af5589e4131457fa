"""When to say what to a board, from plugging in to pulling out."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from emulator.boards.drivers.driver import ClockFace, Driver, Greeting, Report
from firmware_sim.core.board import Square
from firmware_sim.machine.effects import Tone

SILENCE = 4.0
"""Seconds without a report that count as a fault. An Arduino takes up to three to start."""

_LONGEST_LAP = 0.5
"""Of a longer time between two calls, the rest is a pause of our own, in which nobody asked."""


@dataclass(frozen=True, slots=True)
class Display:
    text: str
    lights: tuple[Square, ...]
    clock: ClockFace


class Conversation:
    def __init__(self, driver: Driver, now: float) -> None:
        self._driver = driver
        self._has_answered = False
        self._silence = 0.0
        self._now = self._poll_at = now
        self._lit_at = self._said_at = -math.inf
        self._text: str | None = None
        self._lights: tuple[Square, ...] | None = None
        self._unsaid: deque[bytes] = deque()

    @property
    def is_silent(self) -> bool:
        return self._awaits_report and self._silence >= SILENCE

    def advance(self, now: float) -> None:
        self._silence += min(now - self._now, _LONGEST_LAP)
        self._now = now

    def hear(self, data: bytes) -> list[Report]:
        reports = self._driver.decode(data)
        if reports:
            if Greeting() in reports or not self._has_answered or self.is_silent:
                self._text = self._lights = None  # It may have started since we last told it.
            self._has_answered, self._silence = True, 0
            self._poll_at = self._now + self._driver.poll_interval
        return reports

    def say(self, display: Display, tones: Iterable[Tone]) -> bytes:
        interval = self._driver.command_interval
        if not self._unsaid:
            self._unsaid.extend(filter(None, self._due(display, tones)))
        data = b""
        while self._unsaid and self._now - self._said_at >= interval:
            data += self._unsaid.popleft()
            self._said_at = self._now
        return data

    def farewell(self) -> tuple[float, bytes]:
        """The seconds to wait, and then the bytes that put the lights out and free the clock."""
        driver = self._driver
        if not (self._lights or self._unsaid):
            return 0, driver.release_clock()
        delay = max(0, self._lit_at + driver.light_interval - self._now)
        return delay, b"".join(driver.encode_lights(())) + driver.release_clock()

    def _due(self, display: Display, tones: Iterable[Tone]) -> Iterator[bytes]:
        """Lights that must wait are not queued: only the newest picture is sent."""
        driver, now = self._driver, self._now
        if self._awaits_report and now >= self._poll_at:
            self._poll_at = now + driver.poll_interval
            yield driver.poll
        if display.text != self._text:
            self._text = display.text
            yield driver.encode_text(display.text)
        wait = driver.light_refresh if display.lights == self._lights else driver.light_interval
        if now - self._lit_at >= wait:
            self._lights, self._lit_at = display.lights, now
            yield from driver.encode_lights(display.lights)
        yield driver.encode_clock(display.clock, now)
        yield from map(driver.encode_tone, tones)

    @property
    def _awaits_report(self) -> bool:
        return self._driver.always_senses_pieces or not self._has_answered

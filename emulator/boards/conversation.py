"""When to say what to a board, from plugging in to pulling out."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from emulator.boards.drivers.driver import Driver, Greeting, Report
from emulator.view import Square, Tone

SILENCE = 4.0
"""Seconds without a report that count as a fault. An Arduino takes up to three to start."""


@dataclass(frozen=True, slots=True)
class Display:
    text: str = ""
    lights: tuple[Square, ...] = ()


class Conversation:
    def __init__(self, driver: Driver, now: float) -> None:
        self._driver = driver
        self._has_answered = False
        self._heard_at = now
        self._poll_at = now
        self._lit_at = -math.inf
        self._text: str | None = None
        self._lights: tuple[Square, ...] | None = None

    def hear(self, data: bytes, now: float) -> list[Report]:
        reports = self._driver.decode(data)
        if reports:
            if Greeting() in reports or not self._has_answered or self.is_silent(now):
                self._text = self._lights = None  # It may have started since we last told it.
            self._has_answered = True
            self._heard_at = now
            self._poll_at = now + self._driver.poll_interval
        return reports

    def is_silent(self, now: float) -> bool:
        return self._awaits_report and now - self._heard_at >= SILENCE

    def say(self, display: Display, tones: Iterable[Tone], now: float) -> bytes:
        """What is due. Lights that must wait are not queued: only the newest picture is sent."""
        driver, data = self._driver, b""
        if self._awaits_report and now >= self._poll_at:
            self._poll_at = now + driver.poll_interval
            data += driver.poll
        if display.text != self._text:
            self._text = display.text
            data += driver.encode_text(display.text)
        if display.lights != self._lights and now - self._lit_at >= driver.light_interval:
            self._lights, self._lit_at = display.lights, now
            data += driver.encode_lights(display.lights)
        return data + b"".join(map(driver.encode_tone, tones))

    def farewell(self, now: float) -> tuple[float, bytes]:
        """The seconds to wait, and then the bytes that put the lights out."""
        if not self._lights:
            return 0, b""
        delay = max(0, self._lit_at + self._driver.light_interval - now)
        return delay, self._driver.encode_lights(())

    @property
    def _awaits_report(self) -> bool:
        return self._driver.always_senses_stones or not self._has_answered

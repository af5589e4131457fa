"""How much time each side has for a game."""

import re
from typing import NamedTuple

from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text

SECOND = 1000
MINUTE = 60 * SECOND
LONGEST = 599 * MINUTE

_UNITS = {"ms": 1, "s": SECOND, "sec": SECOND, "m": MINUTE, "min": MINUTE, "h": 60 * MINUTE}
_AMOUNT = rf"\s*([0-9]{{1,9}}(?:[.,][0-9]{{1,3}})?)\s*({'|'.join(_UNITS)})?\s*"
_TYPED = re.compile(f"{_AMOUNT}(?:[+|]{_AMOUNT})?")

_MALFORMED = Text(
    "a clock is minutes and perhaps seconds for each move, as 5 or 5+3, or has units, as 2s+20ms; "
    "not {found!r}"
)
_OUT_OF_RANGE = Text("a clock must have more than no time, and at most 599 minutes; not {found!r}")


class TimeControl(NamedTuple):
    """Each side's time at the start, and its increment, in milliseconds."""

    start: int
    increment: int = 0
    """Added after each of the side's moves."""

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        """The control for a text such as 5+3 or 2s+20ms. Raises MalformedError for any other."""
        typed = _TYPED.fullmatch(text.lower())
        if not typed:
            raise MalformedError(_MALFORMED.given(found=text[:60]))
        control = cls(_amount(typed[1], typed[2] or "m"), _amount(typed[3], typed[4] or "s"))
        if not control.is_possible:
            raise MalformedError(_OUT_OF_RANGE.given(found=text[:60]))
        return control

    @property
    def is_possible(self) -> bool:
        return 0 < self.start <= LONGEST and 0 <= self.increment <= LONGEST

    def as_tag(self) -> str:
        """The value of PGN's `TimeControl` tag, which counts seconds: 300+3."""
        return "+".join(f"{time / SECOND:g}" for time in self if time)

    def __str__(self) -> str:
        minutes, rest = divmod(self.start, MINUTE)
        start = f"{self.start / SECOND:g}s" if rest else str(minutes)
        return f"{start}+{self.increment / SECOND:g}"


def _amount(number: str | None, unit: str) -> int:
    return round(float((number or "0").replace(",", ".")) * _UNITS[unit])

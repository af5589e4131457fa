"""What the menu can change."""

from dataclasses import dataclass
from enum import StrEnum

from firmware_sim.core.errors import MalformedError

LEVELS = range(1, 11)
CONTRASTS = range(1, 10)


class Language(StrEnum):
    GERMAN = "de"
    ENGLISH = "en"


@dataclass(frozen=True, slots=True)
class Settings:
    level: int = 3
    humans: int = 1
    sound: bool = True
    contrast: int = 6
    turned: bool = False
    language: Language = Language.ENGLISH
    unblocking: bool = False


def checked_level(level: int) -> int:
    if level not in LEVELS:
        raise MalformedError(f"the level must be from {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
    return int(level)

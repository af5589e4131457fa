"""What the menu can change."""

from dataclasses import dataclass
from enum import StrEnum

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

"""What the menu can change."""

from dataclasses import dataclass, field

from firmware_sim.core.board import Side
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.options import OptionValue
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import ENGLISH, Language, Text
from firmware_sim.core.time_control import TimeControl

LEVELS = range(1, 11)
CONTRASTS = range(1, 10)

_WRONG_LEVEL = Text("the level must be from {least} to {most}, not {found!r}")


@dataclass(frozen=True, slots=True)
class Settings:
    """The choices that outlast a game."""

    level: int = 3
    humans: int = 1
    sound: bool = True
    contrast: int = 6
    turned: bool = False
    language: Language = ENGLISH
    options: dict[str, OptionValue] = field(default_factory=dict)
    """What was last chosen for each option of any game."""
    clocks: dict[str, TimeControl] = field(default_factory=dict)
    """The time control for new games, by the game's first name in the registry."""
    is_auto: bool = False
    """The level Auto: each new game sets `level` to the one that fits the player's rating."""


@dataclass(frozen=True, slots=True)
class Plan:
    """All that is chosen for a new game, at once."""

    rules: Rules
    humans: frozenset[Side]
    level: int
    clock: TimeControl | None = None
    is_auto: bool = False


def checked_level(level: int) -> int:
    if level not in LEVELS:
        raise MalformedError(_WRONG_LEVEL.given(least=LEVELS[0], most=LEVELS[-1], found=level))
    return int(level)

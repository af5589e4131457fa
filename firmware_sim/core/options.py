"""What a player may choose about the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from firmware_sim.core.texts import Text

OptionValue: TypeAlias = bool | int | str
Chosen: TypeAlias = Mapping[str, OptionValue]
"""Values by their options' names."""


@dataclass(frozen=True)
class Option:
    """The device asks for it before a new game."""

    name: str
    """Of the field of the rules that holds its value. The memory keeps it under this name."""
    meaning: Text
    labels: Mapping[OptionValue, Text]
    """For the LCD, in the order of the list."""
    title: Text = field(kw_only=True)
    """Its name in whole words, for where there is more room than on the LCD."""
    value_names: Mapping[OptionValue, Text] = field(default_factory=dict, kw_only=True)
    """What follows the title, for each value that is not a number."""


@dataclass(frozen=True)
class Switch(Option):
    """An option that is on or off, has its own place in the menu, and may change in mid-game.

    Its title must fit on the LCD.
    """

    tag: str
    """Its name in records and in UCI."""


OFF_OR_ON: Mapping[OptionValue, Text] = {False: Text("Off"), True: Text("On")}

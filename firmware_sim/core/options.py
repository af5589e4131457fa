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
    """A choice about the rules, which the device asks for before a new game."""

    name: str
    """The field of the rules that holds its value, and its key in the memory."""
    meaning: Text
    labels: Mapping[OptionValue, Text]
    """Each value's name on the LCD, in the menu's order."""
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

"""The buttons that several activities and sheets have."""

from collections.abc import Mapping
from typing import TypeVar

from emulator.app.actions import Action, Command
from emulator.app.screen import Button
from firmware_sim.core.texts import Language, Text

BACK_TO_GAME, CLOSE = Text("Back to the game"), Text("Close")

_Tab = TypeVar("_Tab", bound=Action)


def back_button(language: Language, *, is_selected: bool = False) -> Button:
    return Button(BACK_TO_GAME(language), Command.BACK_TO_GAME, is_selected)


def close_button(language: Language) -> Button:
    return Button(CLOSE(language), Command.CLOSE_SHEET, is_selected=True)


def cancel_button(language: Language) -> Button:
    return Button(Text("Cancel")(language), Command.CLOSE_SHEET)


def tab_buttons(tabs: Mapping[_Tab, Text], chosen: _Tab, language: Language) -> tuple[Button, ...]:
    return tuple(Button(label(language), tab, tab is chosen) for tab, label in tabs.items())

"""The settings sheet. Each change takes effect at once, and the device's memory keeps it."""

from collections.abc import Iterator
from dataclasses import dataclass

from emulator.app.actions import Action, Toggle
from emulator.app.buttons import close_button
from emulator.app.components import Dialog
from emulator.app.screen import Block, Button, Buttons, Checkbox, Paragraph, Sheet, Style
from firmware_sim.core.texts import Text, language_name, languages

TEXT_PERCENTS = (100, 125, 150)

SPEECH = Text("Speak the computer's moves")
_TITLE = Text("Settings")
_LANGUAGE, _SOUND = Text("Language"), Text("Sound")
_MARKS, _COACH = Text("Mark squares"), Text("The coach warns of bad moves")
_AUTOMATIC_PRESSES = Text("Make the computer's presses for me")
_PANEL, _FULL_SCREEN, _TEXT_SIZE = Text("Show the panel"), Text("Full screen"), Text("Text size")


@dataclass(frozen=True)
class ChangeSetting(Action):
    """Changes one of the firmware's `Settings`."""

    name: str
    value: object


@dataclass(frozen=True)
class ChangeRule(Action):
    """Turns a `Switch` of the game's rules on or off."""

    name: str
    index: int
    """The index of the value in the device's own list."""


@dataclass(frozen=True)
class ChangeTextSize(Action):
    percent: int


class SettingsDialog(Dialog):
    def do(self, action: Action) -> bool:
        match action:
            case ChangeSetting(name, value):
                self.context.change_setting(name, value)
            case ChangeRule(name, index):
                self.context.device.choose(name, index)
            case ChangeTextSize(percent):
                self.context.prefer(text_percent=percent)
            case _:
                return False
        return True

    def sheet(self) -> Sheet:
        language = self.context.language
        blocks = (*self._for_play(), *(self._for_window() if self.context.has_window else ()))
        close = close_button(language)
        return Sheet("settings", _TITLE(language), blocks, (close,), default=close.action)

    def _for_play(self) -> Iterator[Block]:
        view, language = self.context.device.view, self.context.language
        names = (
            Button(language_name(code), ChangeSetting("language", code), code == language)
            for code in languages()
        )
        yield Buttons(tuple(names), _LANGUAGE(language))
        sound = view.settings.sound
        yield Checkbox(_SOUND(language), sound, ChangeSetting("sound", not sound))
        yield self._checkbox(SPEECH, Toggle.SPEECH)
        yield self._checkbox(_MARKS, Toggle.MARKS)
        if self.context.has_window:
            yield self._checkbox(_AUTOMATIC_PRESSES, Toggle.AUTOMATIC_PRESSES)
        yield self._checkbox(_COACH, Toggle.COACH)
        # In play for the places, a switch must stay as it was when the game was decided.
        for switch in () if view.history.prelude else view.rules.switches:
            is_on = bool(view.rules.chosen[switch.name])
            change = ChangeRule(switch.name, list(switch.labels).index(not is_on))
            yield Checkbox(switch.title(language), is_on, change)
            yield Paragraph(switch.meaning(language), Style.NOTE)

    def _for_window(self) -> Iterator[Block]:
        yield self._checkbox(_PANEL, Toggle.PANEL)
        yield self._checkbox(_FULL_SCREEN, Toggle.FULL_SCREEN)
        chosen = self.context.preferences.text_percent
        sizes = (Button(f"{n}%", ChangeTextSize(n), n == chosen) for n in TEXT_PERCENTS)
        yield Buttons(tuple(sizes), _TEXT_SIZE(self.context.language))

    def _checkbox(self, label: Text, toggle: Toggle) -> Checkbox:
        is_on = getattr(self.context.preferences, toggle.name.lower())
        return Checkbox(label(self.context.language), is_on, toggle)

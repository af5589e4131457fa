"""Makes a whole screen of an activity's page: adds the LCD, the toolbar and any open sheet."""

from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from emulator.app.actions import (
    Command,
    ListLessons,
    Toggle,
)
from emulator.app.components import Context, Page
from emulator.app.screen import (
    Appearance,
    Button,
    Icon,
    LcdView,
    Paragraph,
    Screen,
)
from emulator.app.sheets import boards
from emulator.app.sheets.lessons import LESSONS
from emulator.app.sheets.progress import PROGRESS
from emulator.app.sheets.puzzles import PUZZLES
from emulator.app.sheets.settings import TEXT_PERCENTS
from emulator.device.device import Device
from firmware_sim.core.texts import Language, Text
from firmware_sim.games import full_title_of

_NEW_GAME, _GAME, _SETTINGS = Text("New game"), Text("This game"), Text("Settings")
_HELP, _LARGE_BOARD, _WHOLE_DEVICE = Text("Help"), Text("Large board"), Text("Whole device")


def whole_screen(context: Context, page: Page) -> Screen:
    preferences = context.preferences
    return replace(
        device_screen(context.front.device, _without_repeats(page)),
        toolbar=_toolbar(context.language, preferences.large_board, context.has_window),
        sheet=context.dialogs[-1].sheet() if context.dialogs else None,
        message=context.message,
        appearance=Appearance(
            preferences.large_board,
            preferences.panel,
            preferences.full_screen,
            preferences.text_percent if preferences.text_percent in TEXT_PERCENTS else 100,
            preferences.window_size,
        ),
    )


def device_screen(device: Device, page: Page) -> Screen:
    """The page with the device's LCD, and nothing around them."""
    view = device.view
    return Screen(
        view.settings.language,
        full_title_of(view.game)(view.settings.language),
        page.board,
        lcd_view(device),
        page.caption,
        page.panel,
        banner=page.banner,
    )


def lcd_view(device: Device) -> LcdView:
    view, scene = device.view, device.view.scene
    return LcdView(
        device.lcd.dots, view.contrast, scene.text, scene.blinking_span, scene.turn, scene.hourglass
    )


@lru_cache(maxsize=8)
def _toolbar(language: Language, is_large_board: bool, has_window: bool) -> tuple[Button, ...]:
    """The buttons that are always there: first those for playing, then those for the program."""
    other_view = (
        (_WHOLE_DEVICE, Icon.WHOLE_DEVICE) if is_large_board else (_LARGE_BOARD, Icon.LARGE_BOARD)
    )
    switch = Button(other_view[0](language), Toggle.LARGE_BOARD, icon=other_view[1])
    return (
        Button(_NEW_GAME(language), Command.NEW_GAME, icon=Icon.NEW_GAME),
        Button(_GAME(language), Command.GAME_MENU, icon=Icon.MENU),
        Button(LESSONS(language), ListLessons(), icon=Icon.LESSONS),
        Button(PUZZLES(language), Command.PUZZLES, icon=Icon.PUZZLES),
        Button(PROGRESS(language), Command.PROGRESS, icon=Icon.PROGRESS),
        Button(boards.TITLE(language), Command.BOARDS, icon=Icon.BOARD),
        *[switch] * has_window,
        Button(_SETTINGS(language), Command.SETTINGS, icon=Icon.SETTINGS),
        Button(_HELP(language), Command.HELP, icon=Icon.HELP),
    )


def _without_repeats(page: Page) -> Page:
    """The page without what its panel would only repeat from the caption or the banner."""
    nearer = (*page.caption.buttons, *(page.banner.buttons if page.banner else ()))
    actions = [button.action for button in nearer if button.action]
    buttons = tuple(button for button in page.panel.buttons if button.action not in actions)
    repeat = Paragraph(page.caption.text.strip())
    above = tuple(block for block in page.panel.above if block != repeat)
    return page._replace(panel=replace(page.panel, above=above, buttons=buttons))


def sharing_parts(new: Screen, old: Screen | None) -> Screen:
    """The new screen, with the old one's objects wherever they are equal."""
    if old is None:
        return new
    parts: dict[str, Any] = {field.name: getattr(new, field.name) for field in fields(new)}
    changed = {name: part for name, part in parts.items() if part != getattr(old, name)}
    return replace(old, **changed) if changed else old

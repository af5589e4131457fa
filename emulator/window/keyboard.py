"""Turns keys into actions. Keys come by their codes, and squares as text, as the layout has it."""

import string
from collections.abc import Callable

import pygame

from emulator.app.actions import Action, Command, KeyDown, KeyUp, Toggle, Type
from emulator.app.screen import Sheet
from emulator.window.display import read_clipboard
from emulator.window.painter import Frame
from emulator.window.widgets import focus
from emulator.window.widgets.canvas import Canvas, Control, Role
from firmware_sim.machine.events import Key

_ENTER = pygame.K_RETURN, pygame.K_KP_ENTER
_DEVICE_KEYS = {
    **dict.fromkeys(_ENTER, Key.E),
    pygame.K_ESCAPE: Key.ESC,
    pygame.K_UP: Key.UP,
    pygame.K_DOWN: Key.DOWN,
    pygame.K_TAB: Key.START,
    pygame.K_F2: Key.START,
    pygame.K_F3: Key.SWAP,
    pygame.K_F4: Key.HINT,
    pygame.K_F5: Key.LEGAL,
}
_EVERYWHERE: dict[int, Action] = {
    pygame.K_F1: Command.HELP,
    pygame.K_F6: Toggle.MARKS,
    pygame.K_F7: Toggle.AUTOMATIC_PRESSES,
    pygame.K_F8: Toggle.PANEL,
    pygame.K_F10: Toggle.COACH,
    pygame.K_F11: Toggle.FULL_SCREEN,
}
_IN_PLAY: dict[int, Action] = {
    pygame.K_F9: Command.REVIEW,
    pygame.K_HOME: Command.FIRST,
    pygame.K_LEFT: Command.PREVIOUS,
    pygame.K_RIGHT: Command.NEXT,
    pygame.K_END: Command.LAST,
    pygame.K_BACKSPACE: Command.BACKSPACE,
}
_SHORTCUTS: dict[str, Action] = {
    "b": Toggle.LARGE_BOARD,
    "c": Command.COPY_GAME,
    "C": Command.COPY_POSITION,
    "l": Command.ANALYSE,
    "n": Command.NEW_GAME,
    "o": Command.OPEN,
    "s": Command.SAVE,
    "S": Command.SAVE_AS,
    "v": Command.PASTE,
    "z": Command.UNDO,
}
"""With Ctrl, or Cmd. A capital stands for Shift as well."""
_LETTERS_BY_PLACE = {
    getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in string.ascii_lowercase
}
"""For layouts without Latin letters: where an American keyboard has them."""
_DIRECTIONS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_PAGES = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
_REPEATING = {*_DIRECTIONS, *_PAGES, *focus.FIELD_KEYS, pygame.K_TAB}
_LINE_STEP = 3
"""In ems: how far Up and Down scroll."""


class Keyboard:
    """Sends each key to the focused control, the open sheet, a shortcut or the device."""

    def __init__(self, do: Callable[[Action], None]) -> None:
        self._do = do
        self._held: dict[int, Key | None] = {}
        """The keys that are down, each with the device's key that it holds down."""

    def down(self, frame: Frame, code: int, modifiers: int, place: int) -> None:
        """Obey a key. `code` is what the layout makes of it, and `place` its scan code."""
        is_repeat = code in self._held
        if is_repeat and (self._held[code] or code not in _REPEATING):
            return  # The device repeats its own keys.
        self._held[code] = None
        canvas, sheet, has_shift = frame.canvas, frame.screen.sheet, modifiers & pygame.KMOD_SHIFT
        if modifiers & pygame.KMOD_ALT:
            pass  # Alt-Tab and Alt-F4 are the desktop's, and AltGr, which is Ctrl-Alt, types.
        elif modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            is_latin = pygame.K_a <= code <= pygame.K_z
            letter = chr(code) if is_latin else _LETTERS_BY_PLACE.get(place, "")
            self._shortcut(canvas, letter.upper() if has_shift else letter)
        elif code in _EVERYWHERE:
            self._do(_EVERYWHERE[code])
        elif code == pygame.K_TAB and (sheet or has_shift):
            focus.step_focus(canvas, -1 if has_shift else 1)
        elif code in _PAGES:
            for area in canvas.scroll_areas[:1]:
                canvas.state.scroll(area, _PAGES[code] * round(0.85 * area.area.height))
        elif self._on_focused(canvas, code):
            pass
        elif sheet:
            self._on_sheet(canvas, sheet, code)
        else:
            self._in_play(frame, code)

    def up(self, code: int) -> None:
        if key := self._held.pop(code, None):
            self._do(KeyUp(key))

    def type(self, frame: Frame, text: str) -> None:
        """Obey typed text. On a sheet it goes to the first field, unless another has the focus."""
        canvas, focused = frame.canvas, frame.canvas.focused
        if focused and focused.action and text == " ":
            self._do(focused.action)
        elif focused and focused.field:
            self._do(focus.insert_text(canvas.state, focused.field, text))
        elif not frame.screen.sheet:
            canvas.state.focus = None
            self._do(Type(text))
        elif _focus_first_field(canvas):
            self.type(frame, text)

    def _shortcut(self, canvas: Canvas, letter: str) -> None:
        if letter == "q":
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        elif letter == "v" and canvas.focused and canvas.focused.field:
            self._do(focus.insert_text(canvas.state, canvas.focused.field, read_clipboard()))
        elif letter in _SHORTCUTS:
            self._do(_SHORTCUTS[letter])

    def _on_focused(self, canvas: Canvas, code: int) -> bool:
        """Give a key to the control with the focus. Returns False if it means nothing there."""
        focused = canvas.focused
        if not focused:
            return False
        if focused.field and code in focus.FIELD_KEYS:
            if edit := focus.press_in_field(canvas.state, focused.field, code):
                self._do(edit)
        elif focused.action and code in _ENTER:
            self._do(focused.action)
        elif focused.field and code == pygame.K_DOWN and (rows := _rows(canvas)):
            focus.focus_on(canvas, rows[0])
        elif code in _DIRECTIONS:
            if not focus.move_focus(canvas, focused, _DIRECTIONS[code]):
                _scroll_by_line(canvas, _DIRECTIONS[code][1])
        else:
            return False
        return True

    def _on_sheet(self, canvas: Canvas, sheet: Sheet, code: int) -> None:
        if code == pygame.K_ESCAPE:
            self._do(Command.CLOSE_SHEET)
        elif code in _ENTER and sheet.default:
            self._do(sheet.default)
        elif code == pygame.K_BACKSPACE and _focus_first_field(canvas):
            self._on_focused(canvas, code)
        elif code in (pygame.K_LEFT, pygame.K_RIGHT):
            self._choose_neighbour(canvas, _DIRECTIONS[code][0])
        elif code in (pygame.K_UP, pygame.K_DOWN):
            _enter_body(canvas, _DIRECTIONS[code][1])

    def _choose_neighbour(self, canvas: Canvas, step: int) -> None:
        """Choose the card beside the selected one, or if there are no cards the next tab."""
        for role in (Role.CARD, Role.TAB):
            row = [control for control in canvas.focusable if control.role is role]
            for index, control in enumerate(row):
                if control.is_selected and (action := row[(index + step) % len(row)].action):
                    self._do(action)
                    return

    def _in_play(self, frame: Frame, code: int) -> None:
        if code == pygame.K_ESCAPE and frame.canvas.focused:
            frame.canvas.state.focus = None
        elif code in _IN_PLAY:
            self._do(_IN_PLAY[code])
        elif code in _DEVICE_KEYS:
            frame.canvas.state.focus = None
            self._held[code] = _DEVICE_KEYS[code]
            self._do(KeyDown(_DEVICE_KEYS[code]))


def _focus_first_field(canvas: Canvas) -> bool:
    field = next((control for control in canvas.focusable if control.field), None)
    if field:
        focus.focus_on(canvas, field)
    return field is not None


def _rows(canvas: Canvas) -> list[Control]:
    return [control for control in canvas.focusable if control.role is Role.ROW]


def _enter_body(canvas: Canvas, step: int) -> None:
    """Up or Down with no focus: go into a list or among the cards, or else scroll."""
    choices = [each for each in canvas.focusable if each.role in (Role.ROW, Role.CARD)]
    selected = next((each for each in choices if each.is_selected), None)
    if selected and focus.move_focus(canvas, selected, (0, step)):
        return
    if choices:
        focus.focus_on(canvas, choices[0])
    else:
        _scroll_by_line(canvas, step)


def _scroll_by_line(canvas: Canvas, step: int) -> None:
    for area in canvas.scroll_areas[:1]:
        canvas.state.scroll(area, step * canvas.pixels(_LINE_STEP))

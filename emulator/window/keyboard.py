"""Keys come by their codes; squares come as text, which follows the keyboard's layout."""

import pygame

from emulator.window import plans
from emulator.window.commands import Do, Switch, Wish
from emulator.window.controls import Controls
from firmware_sim.core.texts import Text
from firmware_sim.machine.events import Key
from firmware_sim.machine.settings import Plan

_DEVICE_KEYS = {
    pygame.K_RETURN: Key.E,
    pygame.K_KP_ENTER: Key.E,
    pygame.K_ESCAPE: Key.ESC,
    pygame.K_UP: Key.UP,
    pygame.K_DOWN: Key.DOWN,
    pygame.K_TAB: Key.START,
    pygame.K_F2: Key.START,
    pygame.K_F3: Key.SWAP,
    pygame.K_F4: Key.HINT,
    pygame.K_F5: Key.LEGAL,
}
_WISHES: dict[int, Wish] = {
    pygame.K_F1: Do.HELP,
    pygame.K_F6: Switch.MARKS,
    pygame.K_F7: Switch.AUTOMATIC_PRESSES,
    pygame.K_F8: Switch.PANEL,
    pygame.K_F10: Switch.COACH,
    pygame.K_HOME: Do.FIRST,
    pygame.K_LEFT: Do.PREVIOUS,
    pygame.K_RIGHT: Do.NEXT,
    pygame.K_END: Do.LAST,
}
_LETTERS_BY_PLACE = {getattr(pygame, f"KSCAN_{name.upper()}"): name for name in "noqsz"}
"""For layouts without Latin letters: where an American keyboard has them."""
_NO_SUCH_SQUARE = Text("{name} is not a square on this board.")


class Keyboard:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._device = controls.device
        self._state = controls.state

    def down(self, code: int, modifiers: int, place: int) -> None:
        state, controls = self._state, self._controls
        state.message = ""
        if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            is_latin = pygame.K_a <= code <= pygame.K_z
            self._shortcut(chr(code) if is_latin else _LETTERS_BY_PLACE.get(place, ""))
        elif modifiers & pygame.KMOD_ALT:
            pass  # Alt-Tab and Alt-F4 are the desktop's.
        elif code == pygame.K_F12:
            controls.documents.save_screenshot()
        elif state.help_open:
            state.help_open = False
        elif state.game_list:
            controls.documents.press_in_list(state.game_list, code)
        elif state.plan:
            self._on_start_sheet(state.plan, code)
        elif code == pygame.K_BACKSPACE:
            state.typed = state.typed[:-1]
        elif code == pygame.K_F9 and (step := controls.study.lesson.next_step):
            controls.obey(step)
        elif code in _WISHES:
            controls.obey(_WISHES[code])
        elif code in _DEVICE_KEYS:
            self._device_key(_DEVICE_KEYS[code])

    def up(self, code: int) -> None:
        if code in _DEVICE_KEYS:
            self._controls.release_key(_DEVICE_KEYS[code])

    def type(self, text: str) -> None:
        state = self._state
        if games := state.game_list:
            state.game_list = games.narrowed(games.typed + text)
            return
        for character in "" if state.plan else text.upper():
            if character == " " and state.typed == Key.E.name:  # As in a script.
                self._device_key(Key.E)
                self._controls.release_key(Key.E)
            if not character.isdigit():
                self._end_square()
            if character.isalpha() or (character.isdigit() and state.typed):
                state.typed += character
                if not self._could_go_on():
                    self._end_square()

    def _could_go_on(self) -> bool:
        typed, squares = self._state.typed, self._device.view.board.points
        return typed.isalpha() or any(square[:-1] == typed for square in squares)

    def _end_square(self) -> None:
        name, self._state.typed = self._state.typed, ""
        view = self._device.view
        if name in view.board:
            if not self._controls.hand:
                self._controls.study.back_to_game()
            self._controls.study.shown.press(name)
        elif len(name) > 1:
            self._state.message = _NO_SUCH_SQUARE(view.settings.language, name=name)

    def _device_key(self, key: Key) -> None:
        typed = self._state.typed
        if key is Key.ESC and typed:
            self._state.typed = ""
            return
        self._end_square()
        if key is not Key.E or len(typed) < 2:  # Otherwise Enter has only ended the square.
            self._controls.hold_key(key)

    def _shortcut(self, letter: str) -> None:
        match letter:
            case "s":
                self._controls.documents.save_record()
            case "o":
                self._controls.obey(Do.LIST_RECORDS)
            case "n":
                self._controls.obey(Do.PLAN_GAME)
            case "z" if not self._state.has_sheet:
                self._controls.obey(Do.UNDO_TURN)
            case "q":
                pygame.event.post(pygame.event.Event(pygame.QUIT))

    def _on_start_sheet(self, plan: Plan, code: int) -> None:
        if code in (pygame.K_LEFT, pygame.K_RIGHT):
            families = plans.families()
            index = families.index(plans.family_of(plan)) + (1 if code == pygame.K_RIGHT else -1)
            first = families[index % len(families)].members[0]
            self._controls.obey(plans.for_game(plan, first, self._device.view))
        elif (key := _DEVICE_KEYS.get(code)) in (Key.E, Key.ESC):
            self._controls.obey(Do.BEGIN_GAME if key is Key.E else Do.CLOSE_SHEET)

"""Collects typed characters into words: squares such as `e2`, and moves such as `Nf3`."""

import re
from collections.abc import Callable

from emulator.app.actions import Action, Command, EnterWord, KeyDown, PointerDown, Press, Type
from emulator.app.components import Component, Context
from emulator.app.move_input import PickPiece, can_carry
from emulator.device.view import View
from firmware_sim.core.typed_text import SQUARE
from firmware_sim.machine.events import Key

_LONGEST_WORD = 40
_ENDS_IN_SQUARE = re.compile(f"{SQUARE}$")


class TypedInput(Component):
    """The word being typed. It ends at a space or Enter, or as soon as it cannot go on."""

    def __init__(self, context: Context, obey: Callable[[Action], None]) -> None:
        """`obey` is given each word as it ends."""
        super().__init__(context)
        self.word = ""
        self._obey = obey

    def do(self, action: Action) -> bool:
        match action:
            case Type(text):
                for character in text:
                    for step in (self._ends_before, self._add):
                        if ended := step(character, self.context.front.device.view):
                            self._obey(ended)
            case Command.BACKSPACE:
                self.word = self.word[:-1]
            case KeyDown(Key.ESC) if self.word:
                self.word = ""
            case KeyDown(key) if ended := self._finish():
                self._obey(ended)
                return key is Key.E  # Enter has only ended the word.
            case PointerDown():
                self.word = ""
                return False
            case _:
                return False
        return True

    def _ends_before(self, character: str, view: View) -> Action | None:
        """The word so far, if it is a square and this character cannot be part of it."""
        is_ended = self.word.upper() in view.board and not character.isdigit()
        return self._finish() if is_ended else None

    def _add(self, character: str, view: View) -> Action | None:
        """Take one character. Returns what is to be done, if that completes a word."""
        if character.isspace() or character in ",;":
            is_key = self.word.upper() == "E"  # As in a script.
            action = self._finish()
            return Press("E") if is_key else action
        if character == "." or len(self.word) == _LONGEST_WORD:  # A move number has ended.
            self.word = ""
            return None
        if not self.word:
            if promotion := _promotion(character, view):
                return promotion
            # What stands between two squares, or after a move, means nothing.
            if not character.isalnum() or (character in "xX" and view.scene.path):
                return None
        self.word += character
        return self._finish() if _is_complete(self.word.upper(), view) else None

    def _finish(self) -> Action | None:
        """End the word. A lone letter is dropped."""
        word, self.word = self.word, ""
        return EnterWord(word) if len(word) > 1 or word.isdigit() else None


def _promotion(character: str, view: View) -> Action | None:
    """A piece's letter chooses it, unless it may begin the square's name, which confirms."""
    scene, letter = view.scene, character.upper()
    if not scene.choices or character == scene.path[-1][0].lower():
        return None
    return next((PickPiece(piece) for piece in scene.choices if piece.kind == letter), None)


def _is_complete(word: str, view: View) -> bool:
    ending = _ENDS_IN_SQUARE.search(word)
    if not ending or any(square[:-1] == ending[0] for square in view.board.points):
        return False
    if ending[0] == word:
        return word in view.board or word[0] not in view.rules.wording.kinds  # R1 begins R1e2.
    return not can_carry(view, ending[0])  # Ng1 begins Ng1-f3.

"""`m800 --terminal`: the application as a picture on a terminal, or as sentences in a pipe."""

import re
import time
from itertools import groupby, takewhile
from typing import IO

from rich.console import Console
from rich.text import Text as Styled

from emulator.app.actions import (
    Action,
    Command,
    Edit,
    EnterWord,
    ListLessons,
    OpenFile,
    Press,
    typed_path,
)
from emulator.app.application import Application
from emulator.app.screen import Screen, TextField
from emulator.console.loop import LiveLoop, Loop
from emulator.console.picture import picture
from emulator.console.words import (
    Choice,
    Narration,
    clock_lines,
    display_line,
    piece_lines,
    typable,
)
from emulator.device.keypad import KEY_NAMES
from emulator.device.script import LONGEST_LINE, Wait, parse_line, read_lines
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key

_COMMANDS: dict[str, Action] = {
    "new": Command.NEW_GAME,
    "game": Command.GAME_MENU,
    "board": Command.BOARDS,
    "settings": Command.SETTINGS,
    "lessons": ListLessons(),
    "progress": Command.PROGRESS,
    "open": Command.OPEN,
    "save": Command.SAVE,
    "undo": Command.UNDO,
    "review": Command.REVIEW,
    "analyse": Command.ANALYSE,
    "puzzles": Command.PUZZLES,
    "first": Command.FIRST,
    "previous": Command.PREVIOUS,
    "next": Command.NEXT,
    "last": Command.LAST,
    "back": Command.BACK_TO_GAME,
}
"""Each is typed alone on a line."""
_INTERRUPTING_KEYS = Key.SWAP, Key.DOWN, Key.START, Key.ESC
_POLL_SECONDS = 0.005

_CHOICE = re.compile(r"([0-9]{1,4})(?:\s+(.*))?")
_MOVE = re.compile(
    r"(?:[^\W\d]{1,3}|[♔-♟])[1-8]?x?[a-h][1-8](?:=?[A-Z])?[+#]?|[a-h][18]=?[A-Z][+#]?"
    r"|[O0]-[O0](?:-[O0])?[+#]?|[0-9]{1,2}(?:[-x][0-9]{1,2})+"
)
"""A move in the notation of chess or checkers, which is no word of a script."""

_HOW_TO_TYPE = Text(
    "Type squares, keys or a move such as Nf3, and then Enter. A number chooses what is listed "
    "under it, and a text after the number fills that field. These words stand alone on a line: "
    "{commands}."
)
_NO_SUCH_CHOICE = Text("nothing is listed under the number {number}")


def run_terminal(app: Application, source: IO[str], *, has_board: bool) -> None:
    is_typed = source.isatty()
    terminal = Terminal(app, is_typed=is_typed)
    app.start_engines()
    loop = LiveLoop(terminal, shows_work=is_typed) if is_typed or has_board else Loop(terminal)
    loop.run(takewhile(lambda line: line.strip().lower() != "quit", read_lines(source)))


class Terminal:
    """The loop's `Interpreter`: lines to actions, and screens to text.

    If a person is typing, a bad word is no reason to stop, and keys can interrupt a search.
    """

    def __init__(self, app: Application, *, is_typed: bool) -> None:
        self._app = app
        self._is_typed = is_typed
        self._console = Console(highlight=False)
        self._choices: list[Choice] = []

    def parse(self, line: str) -> list[Action | Wait]:
        words = line.strip()
        first, _, rest = words.partition(" ")
        if words.lower() == "help":
            self._explain()
            return []
        if command := _COMMANDS.get(words.lower()):
            return [*self._closing_sheet(), command]
        if first.lower() == "open":
            return [OpenFile(typed_path(rest))]
        if choice := _CHOICE.fullmatch(words):
            return [self._chosen(int(choice[1]), choice[2] or "")]
        steps = self._presses(line)
        if (sheet := self._app.screen.sheet) and steps:
            key = KEY_NAMES.get(words.upper())
            if key in (Key.E, Key.ESC):
                return [sheet.default if key is Key.E and sheet.default else Command.CLOSE_SHEET]
            return [*self._closing_sheet(), *steps]
        return steps

    def obey(self, step: Action) -> None:
        self._app.do(step)

    def interrupts(self, step: Action) -> bool:
        is_key = isinstance(step, Press) and KEY_NAMES.get(step.name.upper()) in _INTERRUPTING_KEYS
        is_for_next_turn = isinstance(step, Press | EnterWord) and self._app.screen.lcd.hourglass
        return self._is_typed and (is_key or not is_for_next_turn)

    def tick(self, milliseconds: int) -> None:
        self._app.tick(milliseconds)

    def wait(self) -> None:
        self._app.wait()
        while self._app.is_busy:
            time.sleep(_POLL_SECONDS)
            self._app.tick(0)

    @property
    def is_working(self) -> bool:
        return self._app.screen.lcd.hourglass or self._app.is_busy

    @property
    def state(self) -> object:
        """What is shown again when it changes.

        It leaves out a clock's seconds and the moves that a search tries, and counts a compile's
        progress in fifths.
        """
        screen = self._app.screen
        if self.is_working:
            return screen.lcd.hourglass, screen.progress and int(5 * (screen.progress.share or 0))
        return screen.lcd.text, screen.caption, screen.board, screen.sheet, screen.message

    def show(self) -> None:
        screen, console = self._app.screen, self._console
        has_buzzed = Tone.ERROR in self._app.take_effects()
        words = Narration(screen)
        self._choices = words.choices
        if not console.is_terminal:
            device = () if screen.sheet else _sentences(screen, has_buzzed)
            print(*device, *words.lines, "", sep="\n", flush=True)
            return
        console.print()
        if not screen.sheet:
            console.print(picture(screen, with_figurines=not console.options.ascii_only))
        for line in words.lines:
            console.print(Styled(line))
        if has_buzzed:
            console.bell()
        self._prompt()

    def reject(self, error: MalformedError) -> None:
        if not self._is_typed:
            raise error from None
        Console(stderr=True).print(Styled(error.cause(self._app.screen.language), "red"))
        self._prompt()

    def _presses(self, line: str) -> list[Action | Wait]:
        """A script's words, among which there may be moves."""
        if len(line) > LONGEST_LINE or _is_script(line):
            return self._script(line)
        steps: list[Action | Wait] = []
        for is_move, group in groupby(re.split(r"(?:^|\s)#", line)[0].split(), _is_move):
            words = list(group)
            steps += map(EnterWord, words) if is_move else self._script(" ".join(words))
        return steps

    def _script(self, line: str) -> list[Action | Wait]:
        return [word if isinstance(word, Wait) else self._press(word) for word in parse_line(line)]

    def _press(self, name: str) -> Action:
        """The action for a word.

        A square that a person types is read as in the window, where `e4` may be a move.
        """
        is_typed_square = self._is_typed and name.upper() not in KEY_NAMES
        return EnterWord(name.lower()) if is_typed_square else Press(name)

    def _chosen(self, number: int, text: str) -> Action:
        if not 1 <= number <= len(self._choices):
            raise MalformedError(_NO_SUCH_CHOICE.given(number=number))
        choice = self._choices[number - 1]
        return Edit(choice.name, text) if isinstance(choice, TextField) else choice

    def _closing_sheet(self) -> list[Action]:
        return [Command.CLOSE_SHEET] if self._app.screen.sheet else []

    def _explain(self) -> None:
        """Print the help sheet's text, and close it again."""
        self._app.do(Command.HELP)
        screen = self._app.screen
        self._app.do(Command.CLOSE_SHEET)
        commands = ", ".join([*_COMMANDS, "help", "quit"])
        *paragraphs, _buttons = Narration(screen).lines
        for paragraph in (*paragraphs, _HOW_TO_TYPE(screen.language, commands=commands)):
            self._console.print(Styled(paragraph), end="\n\n")
        self._prompt()

    def _prompt(self) -> None:
        if self._is_typed and self._console.is_terminal:
            self._console.print("> ", end="")


def _sentences(screen: Screen, has_buzzed: bool) -> list[str]:
    """The device with no drawing in it. What matters most comes first."""
    return [
        display_line(screen, has_buzzed),
        typable(screen.caption.text),
        *clock_lines(screen),
        *piece_lines(screen.board, screen.language),
    ]


def _is_move(word: str) -> bool:
    return bool(_MOVE.fullmatch(word)) and not _is_script(word)


def _is_script(words: str) -> bool:
    try:
        parse_line(words)
    except MalformedError:
        return False
    return True

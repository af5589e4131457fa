"""The help: a page with a game's rules, and one with the window's keys."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache

from emulator.app.actions import Action, Command, ListLessons
from emulator.app.board_view import style_of
from emulator.app.buttons import close_button, tab_buttons
from emulator.app.components import Context, Dialog
from emulator.app.screen import (
    Arrow,
    ArrowKind,
    Block,
    BoardView,
    Button,
    Card,
    Cards,
    Paragraph,
    Sheet,
    Style,
    Table,
    TableRow,
)
from emulator.app.sheets.lessons import FIRST_LESSONS
from firmware_sim.core.board import grid
from firmware_sim.core.look import Example
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Language, Text, untranslated
from firmware_sim.games import full_title_of, rules_named

_HOW_TO_PLAY = Text("How to play: {game}")
_PROMPTS = Text(
    "The computer has no hands: it shows its move on the display, and you press the blinking "
    "squares for it."
)
_ON_PIECES = Text(
    "Move the pieces on your board, the computer's too: the display and the lights show its move. "
    "Only where the pieces end up counts, not the order in which you handle them."
)
_CONNECTING = Text(
    "You can play on an electronic chess board, by cable or Bluetooth. Choose Board to connect "
    "one, or to try a simulated one. On a board that senses pieces you then do this:"
)
_MOVING_PIECES = (
    (Text("Capture"), Text("Lift the captured piece before you put yours down")),
    (Text("Promote a pawn"), Text("Put the new piece on the square, or choose it on the display")),
    (Text("End a chain"), Text("Let the stone rest for a moment")),
    (Text("Change a move"), Text("Make the other one before you make the reply")),
    (Text("Take moves back"), Text("Put the pieces back, the computer's first")),
    (Text("Begin again"), Text("Set up the start position")),
    (Text("Wrong squares"), Text("Put right what the display names after its question mark")),
)

_KEYS: dict[Text, tuple[tuple[Text, Text], ...]] = {
    Text("Moves"): (
        (Text("Click"), Text("Press a square or a key")),
        (Text("Drag"), Text("Make a whole move, also while the computer thinks")),
        (untranslated("g1 e3, Nf3"), Text("Type squares or a move; a space ends a1 before a16")),
        (Text("Right drag"), Text("Draw an arrow")),
    ),
    Text("The device's keys"): (
        (Text("Enter"), Text("E: confirm; press all that blinks")),
        (untranslated("▲ ▼"), Text("Replay, take back; scroll")),
        (Text("Esc"), Text("ESC: cancel")),
        (Text("F2, Tab"), Text("START: the menu")),
        (untranslated("F3"), Text("SWAP: the computer moves now")),
        (untranslated("F4"), Text("HINT: a good move")),
        (untranslated("F5"), Text("LEGAL: the legal moves in turn")),
    ),
    Text("The game"): (
        (Text("Ctrl-N"), Text("Choose a new game")),
        (Text("Ctrl-Z"), Text("Undo my move and the replies")),
        (Text("Left, Right"), Text("Look through the game; also Home, End")),
        (untranslated("F9"), Text("Review the game; next mistake")),
        (Text("Ctrl-L"), Text("Try moves on the analysis board")),
        (untranslated("F10"), Text("The coach warns of bad moves")),
        (Text("Ctrl-S"), Text("Save the game; with Shift, under another name")),
        (Text("Ctrl-O"), Text("Open a saved or earlier game")),
        (Text("Drop a file"), Text("Open any record")),
        (Text("Ctrl-C"), Text("Copy the game; with Shift, the position")),
        (Text("Ctrl-V"), Text("Paste a game or a position")),
    ),
    Text("The window"): (
        (untranslated("F6"), Text("Mark squares")),
        (untranslated("F7"), Text("Make the computer's presses for me")),
        (untranslated("F8"), Text("Show the panel")),
        (Text("Ctrl-B"), Text("The large board, or the whole device")),
        (Text("Shift-Tab"), Text("Reach every button by keyboard")),
        (untranslated("F11"), Text("Full screen")),
        (untranslated("F12"), Text("Save a screenshot")),
        (Text("Ctrl-Q"), Text("Quit; the game is kept")),
    ),
}


class HelpPage(Action, Enum):
    RULES = auto()
    KEYS = auto()
    BOARD = auto()


_TABS = {
    HelpPage.RULES: Text("Rules"),
    HelpPage.KEYS: Text("Mouse and keyboard"),
    HelpPage.BOARD: Text("On a board"),
}


class HelpDialog(Dialog):
    def __init__(self, context: Context, rules: Rules) -> None:
        super().__init__(context)
        self._rules = rules
        has_pieces = context.board.senses_pieces and rules is context.device.view.rules
        self._page = HelpPage.BOARD if has_pieces and context.has_window else HelpPage.RULES

    def do(self, action: Action) -> bool:
        match action:
            case HelpPage():
                self._page = action
            case Command.HELP:
                self.context.close_sheet()
            case _:
                return False
        return True

    def sheet(self) -> Sheet:
        rules, language = self._rules, self.context.language
        title = _HOW_TO_PLAY(language, game=full_title_of(rules.name))
        blocks = {
            HelpPage.RULES: _rules(rules, language, self.context.board.senses_pieces),
            HelpPage.KEYS: _keys(language),
            HelpPage.BOARD: _board(language, self.context.board.senses_pieces),
        }[self._page]
        close = close_button(language)
        tabs = tab_buttons(_TABS, self._page, language)
        return Sheet(
            f"help: {self._page.name.lower()}",
            title,
            tuple(blocks),
            (Button(FIRST_LESSONS(language), ListLessons(rules.name)), close),
            tabs if self.context.has_window else (),
            default=close.action,
        )


def _rules(rules: Rules, language: Language, has_pieces: bool) -> Iterator[Block]:
    texts = (rules.wording.variant, *rules.wording.rules, _ON_PIECES if has_pieces else _PROMPTS)
    yield from (Paragraph(text(language)) for text in texts if text)
    whole = rules_named(rules.name)  # In play for places, an example's side may have left.
    yield Cards(tuple(_example_card(whole, example, language) for example in whole.look.examples))


def _board(language: Language, has_pieces: bool) -> Iterator[Block]:
    yield Paragraph((_ON_PIECES if has_pieces else _CONNECTING)(language))
    rows = (TableRow((aim(language), way(language))) for aim, way in _MOVING_PIECES)
    yield Table(tuple(rows), widths=(1, 3))


def _keys(language: Language) -> Iterator[Block]:
    for heading, keys in _KEYS.items():
        yield Paragraph(heading(language), Style.HEADING)
        rows = (TableRow((key(language), effect(language))) for key, effect in keys)
        yield Table(tuple(rows), widths=(1, 3))


@lru_cache(maxsize=16)
def _example_card(rules: Rules, example: Example, language: Language) -> Card:
    style, pieces = style_of(rules, language), rules.start().pieces
    if example.picture:
        ranks = example.picture.split("/")
        corner = grid(max(map(len, ranks)), len(ranks), rules.board.directions)
        style = replace(style, board=corner, look=replace(rules.look, homes={}, goals={}))
        named = {letter: piece for piece, letter in style.letters.items()}
        pieces = {
            square: named[letter]
            for row, letters in zip(corner.rows, ranks, strict=True)
            for square, letter in zip(row, letters, strict=True)
            if letter != "."
        }
    arrows = tuple(Arrow(tuple(move.split()), ArrowKind.DRAWN) for move in example.moves)
    return Card(BoardView(style, pieces, arrows=arrows), example.caption(language))

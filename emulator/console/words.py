"""A screen as plain sentences, for a screen reader, with a number before each thing to choose."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias, assert_never

from emulator.app.actions import Action
from emulator.app.screen import (
    Block,
    BoardView,
    Button,
    Buttons,
    Cards,
    Checkbox,
    Emphasis,
    Graph,
    ListedMove,
    Paragraph,
    Progress,
    Screen,
    Sheet,
    Table,
    TextField,
)
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import COLOURS, Language, Text

Choice: TypeAlias = Action | TextField

_BLINKING = Text(", {square} blinking")
_DISPLAY = Text("Display: {text}{blinking}.")
_NOBODYS = Text("Stones")
_CLOCKS = Text("Clocks: {times}.")
_BUZZ = Text("Buzz. ")
_CHOSEN, _ON, _OFF = Text("{label} (chosen)"), Text("On"), Text("Off")
_MARKED_MOVES = Text("Marked moves:")
_MOVES = Text("Moves:")
_MOVES_AROUND = 20


class Narration:
    """The lines for all of a screen but the board and the LCD, and what their numbers choose."""

    def __init__(self, screen: Screen) -> None:
        self._language = screen.language
        self._first_side = screen.board.style.sides[0]
        self.choices: list[Choice] = []
        """The number 1 stands for the first."""
        lines = self._sheet(screen.sheet) if screen.sheet else self._around_the_board(screen)
        self.lines = [typable(line) for line in (screen.message, *lines) if line]

    def _sheet(self, sheet: Sheet) -> Iterator[str]:
        yield sheet.title
        yield self._row(sheet.tabs)
        yield from self._blocks(sheet.blocks)
        yield self._row(sheet.buttons, is_choice=False)

    def _around_the_board(self, screen: Screen) -> Iterator[str]:
        panel, banner = screen.panel, screen.banner
        yield from self._blocks(panel.below)
        if banner:
            yield from (banner.title, banner.text, banner.score, banner.note)
            yield self._row(banner.buttons, is_choice=False)
        # In plain play the caption has no buttons, and the panel would be the same at every move.
        if screen.caption.buttons:
            yield from self._blocks(panel.above)
            yield self._marked_moves(panel.moves)
            yield self._tree(panel.moves)
            yield self._row((*panel.buttons, *screen.caption.buttons), is_choice=False)
        if screen.progress:
            yield screen.progress.label

    def _blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Paragraph(text, _, action):
                    yield self._numbered(text, action)
                case Buttons(buttons, label, note):
                    parts = label and f"{label}:", self._row(buttons), note and f"({note})"
                    yield " ".join(filter(None, parts))
                case Checkbox(label, is_on, action):
                    state = (_ON if is_on else _OFF)(self._language)
                    yield self._numbered(f"{label}: {state}", action)
                case TextField(_, text, label, placeholder):
                    yield self._numbered(f"{label}: {text or f'({placeholder})'}", block)
                case Table(rows, headings):
                    for row in rows:
                        cells: Iterable[str] = filter(None, row.cells)
                        if headings and not row.action:  # Bare figures say nothing.
                            cells = map(": ".join, zip(headings, row.cells, strict=True))
                        yield self._numbered(", ".join(cells), row.action)
                case Progress(label):
                    yield label
                case Cards(cards):  # Without an action, a card is only a picture.
                    buttons = tuple(Button(c.title, c.action, c.is_selected) for c in cards)
                    yield self._row(buttons)
                case Graph(label=label):
                    yield label
                case _:
                    assert_never(block)

    def _marked_moves(self, moves: Iterable[ListedMove]) -> str:
        marked = [
            Button(f"{move.number}. {move.text}", move.action)
            for move in moves
            if move.emphasis not in (Emphasis.NONE, Emphasis.TAKEN_BACK)
        ]
        return f"{_MARKED_MOVES(self._language)} {self._row(marked)}" if marked else ""

    def _tree(self, moves: Sequence[ListedMove]) -> str:
        """The moves around the current one, if there are variations. Each of those has a number."""
        at = next((index for index, move in enumerate(moves) if move.is_current), 0)
        nearby = moves[max(0, at - _MOVES_AROUND) : at + _MOVES_AROUND]
        if not any(move.depth for move in nearby):
            return ""
        text, before = _MOVES(self._language), None
        for move in nearby:
            depth = before.depth if before else 0
            kept = min(depth, move.depth - move.starts_variation)
            is_in_line = before and kept == depth == move.depth
            word = move.text
            if not (before and is_in_line and before.number == move.number):
                word = f"{move.number}{'.' if move.side is self._first_side else '...'} {word}"
            word = f"<{word}>" if move.is_current else word
            word = self._numbered(word, move.action if move.starts_variation else None)
            text += f"{')' * (depth - kept)} {'(' * (move.depth - kept)}{word}"
            before = move
        return text + ")" * nearby[-1].depth

    def _row(self, buttons: Iterable[Button], *, is_choice: bool = True) -> str:
        """The buttons that are not disabled. In a choice, the selected one says so."""

        def label(button: Button) -> str:
            is_chosen = is_choice and button.is_selected
            return _CHOSEN(self._language, label=button.label) if is_chosen else button.label

        return "  ".join(
            self._numbered(label(each), each.action) for each in buttons if each.action
        )

    def _numbered(self, label: str, choice: Choice | None) -> str:
        if choice is None:
            return label
        self.choices.append(choice)
        return f"[{len(self.choices)}] {label}"


def typable(text: str) -> str:
    """The text with the keys named as they are typed, and with nothing that steers a terminal."""
    text = "".join(each if each.isprintable() or each == "\n" else " " for each in text)
    return text.replace("▲", "UP").replace("▼", "DOWN").replace("–", "-")


def display_line(screen: Screen, has_buzzed: bool) -> str:
    lcd, language = screen.lcd, screen.language
    square = lcd.text[slice(*lcd.blinking_span)]
    blinking = _BLINKING(language, square=square) if square else ""
    return _BUZZ(language) * has_buzzed + _DISPLAY(language, text=lcd.text, blinking=blinking)


def clock_lines(screen: Screen) -> list[str]:
    """A line with the players' times, or none in a game without clocks."""
    rows, language = screen.panel.players, screen.language
    times = [f"{COLOURS[row.side](language)} {row.clock}" for row in rows if row.clock]
    return [_CLOCKS(language, times=", ".join(times))] if times else []


def piece_lines(board: BoardView, language: Language) -> Iterator[str]:
    """A line for each side, and in it a list of squares for each kind of piece."""
    style, squares = board.style, defaultdict(list)
    for square in sorted(board.pieces, key=style.board.points.__getitem__):
        squares[board.pieces[square]].append(square)
    for side in dict.fromkeys(piece.side for piece in style.letters):
        lists = (
            f"{name} " * (len(style.piece_names) > 1) + " ".join(squares[Piece(side, kind)])
            for kind, name in style.piece_names.items()
            if squares[Piece(side, kind)]
        )
        yield f"{(COLOURS[side] if side else _NOBODYS)(language)}: {', '.join(lists)}."

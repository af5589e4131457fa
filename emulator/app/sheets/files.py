"""The sheets on which a record is chosen to open, or a place to save one."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from emulator.app.actions import Action, Edit, typed_path
from emulator.app.buttons import cancel_button
from emulator.app.components import Context, Dialog
from emulator.app.screen import (
    Block,
    Button,
    Buttons,
    Paragraph,
    Progress,
    Sheet,
    Style,
    Table,
    TableRow,
    TextField,
)
from emulator.records.listing import Browser, BrowserState, ListedRecord
from emulator.records.record_file import SUFFIXES
from firmware_sim.core.texts import Text, in_context, plural
from firmware_sim.core.typed_text import printable, quoted
from firmware_sim.games import NAMES, full_title_of

_ROWS_TO_A_PAGE = 20
_FOLDERS_TO_A_PAGE = 12
_LONGEST_PATH = 4096

_OPEN, _SAVE_AS = Text("Open a game"), Text("Save as")
_SAVE, _BACK = Text("Save"), Text("Back")
_HERE, _ARCHIVE = Text("Folder"), Text("Archive")
_UP, _HOME, _MORE = Text("Up"), in_context("folder", "Home"), Text("More…")
_SEARCH, _SEARCH_HINT = Text("Search"), Text("a name, an event or a path")
_FILE_NAME = Text("File name")
_EARLIER, _LATER = Text("Previous page"), Text("Next page")
_PAGE = Text("{first} to {last} of {total}")
_HOLDS = plural("{name} holds {count} game", "{name} holds {count} games")
_GAMES = plural("{count} game", "{count} games")
_READING = Text("Reading…")
_NO_RECORDS, _NO_MATCH = Text("No game has been saved here yet."), Text("Nothing matches.")
_OPENED = Text("Opened {name}. ▼ and ▲ step through it.")
_NOT_OPENED = Text("Cannot open {name}: {reason}")
_COLUMNS = {
    Text("No."): 2,
    Text("Game"): 5,
    Text("Players"): 10,
    Text("Event or file"): 8,
    Text("Date"): 4,
    Text("Result"): 4,
    Text("Moves"): 3,
}


@dataclass(frozen=True)
class GoToFolder(Action):
    folder: Path
    first: int = 0
    """The index of the first subfolder to offer."""


@dataclass(frozen=True)
class GoToRow(Action):
    """Shows the page that begins with this match."""

    first: int


@dataclass(frozen=True)
class OpenRow(Action):
    row: ListedRecord


@dataclass(frozen=True)
class Confirm(Action):
    """Enter is pressed in the sheet's text field."""


class _Folder:
    """A folder, and the buttons that lead out of it."""

    def __init__(self, place: GoToFolder) -> None:
        self.path, self._first = place.folder.resolve(), place.first
        self._subfolders: list[str] = []
        with suppress(OSError), os.scandir(self.path) as entries:
            visible = (entry for entry in entries if not entry.name.startswith("."))
            self._subfolders = sorted((e.name for e in visible if e.is_dir()), key=str.casefold)

    def blocks(self, context: Context) -> Iterator[Block]:
        path, first, language = self.path, self._first, context.language
        end = first + _FOLDERS_TO_A_PAGE
        buttons = [
            Button(_UP(language), GoToFolder(path.parent) if path.parent != path else None),
            Button(_HOME(language), GoToFolder(typed_path("~"))),
            *(
                Button(f"{printable(name, 30)}/", GoToFolder(path / name))
                for name in self._subfolders[first:end]
            ),
        ]
        if len(self._subfolders) > _FOLDERS_TO_A_PAGE:
            following = end if end < len(self._subfolders) else 0
            buttons.append(Button(_MORE(language), GoToFolder(path, following)))
        yield Paragraph(printable(str(path), _LONGEST_PATH), Style.NOTE)
        yield Buttons(tuple(buttons))


class OpenDialog(Dialog):
    """Lists the records of a folder, or the games of a file. The reading is done in a thread."""

    def __init__(self, context: Context, folder: Path, file: Path | None = None) -> None:
        super().__init__(context)
        self.is_finished = False
        self._browser = Browser(context.paths.encoding, _ROWS_TO_A_PAGE)
        self._folder = _Folder(GoToFolder(folder))
        self._own_folder = self._folder.path
        """The last one outside the archive."""
        self._query, self._first = "", 0
        self._is_enter_due = False
        self._answered: BrowserState | None = None
        """The last of the browser's final states that has been acted on."""
        if file:
            self._browser.open_file(file, context.device.view.game)
        else:
            self._browser.list_folder(self._folder.path)

    @property
    def folder(self) -> Path:
        return self._own_folder

    @property
    def watched(self) -> object:
        return self._browser.state

    @property
    def is_busy(self) -> bool:
        return self._browser.state is not self._answered

    def do(self, action: Action) -> bool:
        match action:
            case Edit(_, query):
                self._show(query[:_LONGEST_PATH], 0)
            case GoToRow(first):
                self._show(self._query, first)
            case GoToFolder():
                self._go_to(action)
            case OpenRow(row):
                self._open(row)
            case Confirm():
                self._confirm()
            case _:
                return False
        return True

    def tick(self, milliseconds: int) -> None:
        context, state = self.context, self._browser.state
        if state.progress is not None or state is self._answered or self.is_finished:
            return
        known_error, self._answered = self._answered and self._answered.error, state
        if state.opened and state.path:
            context.open_game(state.opened.game)
            context.say(
                _OPENED.given(name=quoted(state.path.name)), state.opened.record.encoding_note
            )
            self.is_finished = True
        elif state.error and state.error is not known_error and state.path:
            context.say(_NOT_OPENED.given(name=quoted(state.path.name), reason=state.error))
            self.is_finished = self not in context.dialogs
            if not state.total:  # Otherwise another game of the file may be whole.
                self._go_to(GoToFolder(self._folder.path))
        elif self._is_enter_due:
            self._open_first()

    def close(self) -> None:
        self._browser.close()

    def sheet(self) -> Sheet:
        state, language, archive = self._browser.state, self.context.language, self._archive
        search = TextField("search", self._query, _SEARCH(language), _SEARCH_HINT(language))
        cancel = cancel_button(language)
        if state.path:
            name = quoted(state.path.name)
            title = _HOLDS(language, name=name, count=state.total) if state.total else name
            back = Button(_BACK(language), GoToFolder(self._folder.path))
            blocks = search, *self._list()
            return Sheet(f"open {state.path}", title, blocks, (back, cancel), default=Confirm())
        in_archive = self._folder.path == archive
        tabs = (
            Button(_HERE(language), GoToFolder(self._own_folder), not in_archive),
            Button(_ARCHIVE(language), GoToFolder(archive) if archive else None, in_archive),
        )
        blocks = search, *(() if in_archive else self._folder.blocks(self.context)), *self._list()
        name = f"open {self._folder.path}"
        return Sheet(name, _OPEN(language), blocks, (cancel,), tabs if archive else (), Confirm())

    @property
    def _archive(self) -> Path | None:
        return self.context.paths.archive

    def _list(self) -> Iterator[Block]:
        state, language, first = self._browser.state, self.context.language, self._first
        if state.rows:
            rows = tuple(TableRow(self._cells(row), OpenRow(row)) for row in state.rows)
            yield Table(rows, tuple(each(language) for each in _COLUMNS), tuple(_COLUMNS.values()))
        elif state.progress is None:
            yield Paragraph((_NO_MATCH if state.total else _NO_RECORDS)(language), Style.NOTE)
        if state.matches > _ROWS_TO_A_PAGE:
            last = min(first + _ROWS_TO_A_PAGE, state.matches)
            buttons = (
                Button(_EARLIER(language), GoToRow(first - _ROWS_TO_A_PAGE) if first else None),
                Button(_LATER(language), GoToRow(last) if last < state.matches else None),
            )
            yield Buttons(
                buttons, note=_PAGE(language, first=first + 1, last=last, total=state.matches)
            )
        if state.progress is not None:
            yield Progress(_READING(language), state.progress)

    def _cells(self, row: ListedRecord) -> tuple[str, ...]:
        summary, language = row.summary, self.context.language
        if summary.game in NAMES:
            summary = summary._replace(game=full_title_of(summary.game)(language))
        if row.games and row.games > 1:
            summary = summary._replace(players=_GAMES(language, count=row.games))
        return str(row.number), *summary

    def _show(self, query: str, first: int) -> None:
        self._query, self._first = query, first
        self._browser.show(query, first, _ROWS_TO_A_PAGE)

    def _go_to(self, place: GoToFolder) -> None:
        self._folder, self._query, self._first = _Folder(place), "", 0
        if self._folder.path != self._archive:
            self._own_folder = self._folder.path
        self._browser.list_folder(self._folder.path)

    def _open(self, row: ListedRecord) -> None:
        if self._browser.state.path is None:
            self._query, self._first = "", 0
        self._browser.open_row(row, self.context.device.view.game)

    def _confirm(self) -> None:
        """Go to a typed path, or else open the first match once the search has ended."""
        path = self._folder.path / typed_path(self._query)
        is_path = self._query.strip() and self._browser.state.path is None
        if is_path and os.path.isdir(path):  # noqa: PTH112
            self._go_to(GoToFolder(path))
        elif is_path and os.path.isfile(path):  # noqa: PTH113
            self._query, self._first = "", 0
            self._browser.open_file(path, self.context.device.view.game)
        elif self.is_busy:
            self._is_enter_due = True
        else:
            self._open_first()

    def _open_first(self) -> None:
        self._is_enter_due = False
        if rows := self._browser.state.rows:
            self._open(rows[0])


class SaveAsDialog(Dialog):
    def __init__(self, context: Context, path: Path, save: Callable[[Path], bool]) -> None:
        """`save` returns whether it has succeeded. Otherwise the sheet stays open."""
        super().__init__(context)
        self._folder, self._name, self._save = _Folder(GoToFolder(path.parent)), path.name, save

    def do(self, action: Action) -> bool:
        match action:
            case Edit(_, name):
                self._name = name[:_LONGEST_PATH]
            case GoToFolder():
                self._folder = _Folder(action)
            case Confirm() if self._name.strip():
                path = self._folder.path / typed_path(self._name)
                if os.path.isdir(path):  # noqa: PTH112
                    self._folder, self._name = _Folder(GoToFolder(path)), ""
                elif self._save(_with_suffix(path)):
                    self.context.close_sheet()
            case _:
                return False
        return True

    def sheet(self) -> Sheet:
        language = self.context.language
        name = TextField("name", self._name, _FILE_NAME(language))
        buttons = (
            cancel_button(language),
            Button(_SAVE(language), Confirm() if self._name.strip() else None, is_selected=True),
        )
        blocks = name, *self._folder.blocks(self.context)
        return Sheet("save as", _SAVE_AS(language), blocks, buttons, default=Confirm())


def _with_suffix(path: Path) -> Path:
    """A new file's name ends as a record's does, or it would not be listed: "Anna vs. Ben.pgn"."""
    is_whole = path.suffix.lower() in (*SUFFIXES, ".txt") or os.path.exists(path)  # noqa: PTH110
    return path if is_whole else path.with_name(f"{path.name}.pgn")

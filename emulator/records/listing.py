"""Lists of games to choose from: those of a file, or the files of a folder.

A file may have 500 MB and an archive thousands of files, so `Browser` does all in a thread.
"""

import threading
import time
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from emulator.records.reading import likely_parser, pick_record, read_record
from emulator.records.record_file import SUFFIXES, RecordFile
from emulator.records.results import tidy_result
from emulator.records.splitting import Record
from emulator.records.tokens import Kind
from firmware_sim.core.board import Side
from firmware_sim.core.errors import InputError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import printable

_LARGEST_PEEKED = 300_000
"""A list of files does not look into larger ones."""
_COLOURS = tuple(side.name.title() for side in Side)
_SEARCHED_TAGS = (*_COLOURS, "Event", "Date", "Variant")
_PLIES = {Kind.MOVE: 1, Kind.SQUARE: 0.5}
_SECONDS_BETWEEN_PAUSES = 0.002
_SECONDS_BETWEEN_REPORTS = 0.1


# One row


class Summary(NamedTuple):
    """What a list says about a game, safe to print. What the record does not give is empty."""

    game: str = ""
    players: str = ""
    event: str = ""
    date: str = ""
    result: str = ""
    moves: str = ""
    """How many, counting a move of each side as one."""


def summary(file: RecordFile, index: int, game: str | None = None) -> Summary:
    """The summary of a file's game, without playing it through. A faulty game has one too."""
    record = file.skim(index)
    colours, name, result, moves = _COLOURS, record.tags.get("Variant", ""), "", ""
    with suppress(InputError):
        record = file[index]
        parser = likely_parser(record, game)
        rules, tokens = parser.rules, parser.tokens
        colours, name = tuple(side.name.title() for side in rules.sides), rules.name
        results = (tidy_result(t.text, rules.dialect) for t in tokens if t.kind is Kind.RESULT)
        result = next(filter(None, results), "")
        plies = sum(_PLIES.get(token.kind, 0) for token in tokens)
        moves = str(-int(-plies // len(colours)))
    players = [_shown_tag(record, colour) for colour in colours]
    return Summary(
        game=printable(name),
        players=" – ".join(player or "?" for player in players) if any(players) else "",
        event=_shown_tag(record, "Event"),
        date=_shown_tag(record, "Date").rstrip("?.-"),
        result=_shown_tag(record, "Result").strip("*") or result,
        moves=moves,
    )


def _shown_tag(record: Record, name: str) -> str:
    value = printable(record.tags.get(name, ""))
    return value if value.strip("?.-") else ""


def searched_text(record: Record) -> str:
    """What a search looks at."""
    return " ".join(filter(None, map(record.tags.get, _SEARCHED_TAGS)))


def _folded(text: str) -> str:
    """The text without case and accents, so that "hubner" finds "Hübner"."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class ListedRecord(NamedTuple):
    """A game or a file in a list."""

    number: int
    """Its place in the whole list, from 1."""
    path: Path
    summary: Summary
    """In a list of files, its `event` is the file's name."""
    games: int | None = 1
    """How many a file holds, or None if it has not been looked into."""


# What can be listed


class _Source(Protocol):
    """What can be listed: the games of a file, or files."""

    def __len__(self) -> int: ...

    def row(self, index: int) -> ListedRecord: ...

    def searched_text(self, index: int) -> str: ...


@dataclass(frozen=True)
class _Games:
    path: Path
    file: RecordFile

    def __len__(self) -> int:
        return len(self.file)

    def row(self, index: int) -> ListedRecord:
        return ListedRecord(index + 1, self.path, summary(self.file, index))

    def searched_text(self, index: int) -> str:
        return searched_text(self.file.skim(index))


@dataclass(frozen=True)
class _Files:
    paths: Sequence[Path] = ()
    encoding: str | None = None

    def __len__(self) -> int:
        return len(self.paths)

    def row(self, index: int) -> ListedRecord:
        path, file = self.paths[index], self._peek(index)
        found = summary(file, 0) if file and len(file) == 1 else Summary()
        games = len(file) if file else None
        return ListedRecord(index + 1, path, found._replace(event=printable(path.name)), games)

    def searched_text(self, index: int) -> str:
        file = self._peek(index)
        records = map(file.skim, range(len(file))) if file else ()
        return " ".join([self.paths[index].name, *map(searched_text, records)])

    def _peek(self, index: int) -> RecordFile | None:
        with suppress(OSError, InputError):
            if self.paths[index].stat().st_size <= _LARGEST_PEEKED:
                return RecordFile.read(self.paths[index], self.encoding)
        return None


# The thread


class Opened(NamedTuple):
    """A game that has been read, and its text."""

    game: Game
    record: Record


@dataclass(frozen=True)
class BrowserState:
    """What a `Browser` has found so far."""

    path: Path | None = None
    """The file whose games are listed or being read, or None for a list of files."""
    total: int = 0
    matches: int = 0
    """How many of `total` have every word of the query."""
    rows: tuple[ListedRecord, ...] = ()
    """The page of those matches that was asked for."""
    progress: float | None = None
    """From 0 to 1 while there is work, and None once this is the answer to all that was asked."""
    opened: Opened | None = None
    error: Text | None = None
    """Why `path`, or a game of it, cannot be opened."""


class _Page(NamedTuple):
    query: str = ""
    first: int = 0
    size: int = 0


class _SupersededError(Exception):
    """Ends work whose answer nobody wants any more."""


class Browser:
    """Lists, searches and opens records. Every call returns at once, and `state` follows.

    Its thread runs only while there is work. Opening or listing cancels all earlier work.
    """

    def __init__(self, encoding: str | None = None, rows_to_a_page: int = 20) -> None:
        self.state = BrowserState()
        self._encoding = encoding
        self._lock = threading.Lock()
        """Guards the fields from here to `_thread`, and changes of `state`."""
        self._command: Callable[[], None] | None = None
        self._page = _Page(size=rows_to_a_page)
        self._thread: threading.Thread | None = None
        # The rest is the thread's own.
        self._source: _Source = _Files()
        self._texts: list[str] = []
        """The searched text of the first rows, as far as a search has come."""
        self._query: str | None = None
        self._matches: Sequence[int] = ()
        self._last_pause = self._last_report = 0.0

    def list_folder(self, folder: Path) -> None:
        """List its record files. Dated names come newest first."""
        self._begin(partial(self._list_folder, folder), BrowserState())

    def open_file(self, path: Path, preferred: str | None = None) -> None:
        """Open its game if it has only one, and otherwise list its games."""
        self._begin(partial(self._open_file, path, preferred), BrowserState(path))

    def open_row(self, row: ListedRecord, preferred: str | None = None) -> None:
        """Open a game of the list, or a file as `open_file` does."""
        if self.state.path is None:
            self.open_file(row.path, preferred)
        else:
            self._begin(partial(self._open_game, row.number, preferred))

    def show(self, query: str, first: int, size: int) -> None:
        """Ask for `size` rows from the match with the index `first` on."""
        with self._lock:
            if (query, first, size) != self._page:
                self._page = _Page(query, first, size)
                self._wake()

    def close(self) -> None:
        """Cancel all work, and let go of the file."""
        self._begin(partial(self._list, _Files()), BrowserState())

    def wait(self) -> BrowserState:
        """The state once all work is done."""
        while thread := self._thread:
            thread.join()
        return self.state

    def _begin(self, command: Callable[[], None], state: BrowserState | None = None) -> None:
        with self._lock:
            self._command = command
            self.state = state or replace(self.state, opened=None, error=None)
            if state:
                self._page = _Page(size=self._page.size)
            self._wake()

    def _wake(self) -> None:
        self.state = replace(self.state, progress=self.state.progress or 0.0)
        if not self._thread:
            self._thread = threading.Thread(target=self._work, name="records", daemon=True)
            self._thread.start()

    # In the thread

    def _work(self) -> None:
        try:
            while not self._work_once():
                pass
        except BaseException:
            self._thread = None
            raise

    def _work_once(self) -> bool:
        """Do what has been asked, and return whether nothing else was asked meanwhile."""
        with self._lock:
            command, self._command = self._command, None
        with suppress(_SupersededError):
            try:
                if command:
                    command()
            except InputError as error:
                self._publish(error=error.cause)
            page = self._page
            self._show(page)
            with self._lock:
                if not self._command and page == self._page:
                    self.state, self._thread = replace(self.state, progress=None), None
                    return True
        return False

    def _list_folder(self, folder: Path) -> None:
        paths = []
        with suppress(OSError):
            for path in folder.iterdir():
                self._report(0.0)
                if path.suffix.lower() in SUFFIXES and path.is_file():
                    paths.append(path)
        self._list(_Files(sorted(paths, key=lambda path: path.name, reverse=True), self._encoding))

    def _open_file(self, path: Path, preferred: str | None) -> None:
        self._list(_Files())  # So that two large files are never held at once.
        file = RecordFile.read(path, self._encoding, self._report)
        if len(file) > 1:
            self._list(_Games(path, file))
        else:
            self._open(pick_record(file, None), preferred)

    def _open_game(self, number: int, preferred: str | None) -> None:
        if isinstance(source := self._source, _Games):
            self._open(pick_record(source.file, number), preferred)

    def _open(self, record: Record, preferred: str | None) -> None:
        self._publish(opened=Opened(read_record(record, preferred=preferred), record))

    def _list(self, source: _Source) -> None:
        self._source, self._texts, self._query = source, [], None
        self._publish(total=len(source))

    def _show(self, page: _Page) -> None:
        if page.query != self._query:
            self._matches, self._query = self._search(page.query), page.query
        rows = []
        for index in self._matches[page.first : page.first + page.size]:
            self._pause()
            rows.append(self._source.row(index))
        self._publish(matches=len(self._matches), rows=tuple(rows))

    def _search(self, query: str) -> Sequence[int]:
        every, words = range(len(self._source)), _folded(query).split()
        if not words:
            return every
        matches = []
        for index in every:
            if index == len(self._texts):
                self._texts.append(_folded(self._source.searched_text(index)))
            if all(word in self._texts[index] for word in words):
                matches.append(index)
            self._report(index / len(every))
            if self._page.query != query:
                raise _SupersededError
        return matches

    def _report(self, share: float) -> None:
        self._pause()
        if self._last_pause - self._last_report > _SECONDS_BETWEEN_REPORTS:
            self._last_report = self._last_pause
            self._publish(progress=share)

    def _pause(self) -> None:
        """Hand the GIL to the window's thread, which would otherwise wait 5 ms for it each time."""
        if self._command:
            raise _SupersededError
        if time.monotonic() - self._last_pause > _SECONDS_BETWEEN_PAUSES:
            time.sleep(0)
            self._last_pause = time.monotonic()

    def _publish(self, **changes: object) -> None:
        with self._lock:
            if self._command:
                raise _SupersededError
            self.state = replace(self.state, **changes)  # type: ignore[arg-type]

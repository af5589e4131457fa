"""Saves games to files by one rule: no write loses a game that the user had.

- In a file of several games, the one that a game came from is replaced. Any other is appended.
- A file of one game is replaced.
- A record that is replaced is first kept, unless the new one holds all of it.
- A file of another kind is refused.
"""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from emulator.records.archive import archive_record, as_file, digest
from emulator.records.comparing import holds_all_of
from emulator.records.reading import is_record_file, read_record
from emulator.records.record_file import MOST_BYTES, RecordFile
from emulator.records.splitting import Record
from emulator.records.writing import format_record, game_identity
from emulator.storage import files
from firmware_sim.core.errors import FailureError, InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text

_MOST_KEYS = 8
"""A game remembers so many of the texts that it was read from or saved as."""

_KEPT = Text("Saved as {path}. The record that it replaces is kept as {kept}")
_BESIDE = Text("The game is saved as {other}, because {path} cannot take it: {reason}")
_NOT_ADDED = Text("A game with no moves is not added to the games in {path}")
_LACKS_LETTERS = Text("its encoding, {encoding}, lacks some of the letters")
_WOULD_MERGE = Text("it could not be told from the game next to it")
_FULL = Text("it would pass the limit of {megabytes} MB")
_CHANGED = Text("another program is changing it")
_RESCUED = Text("{cause}; the game is in {place}")
_SPELT_OUT = Text("{cause}; this is the game:\n{record}")


def _begins_a_record_file(head: bytes) -> bool:
    with suppress(InputError):
        return is_record_file(RecordFile(head))
    return False


RECORD_FILE = files.FileKind(Text("game records"), _begins_a_record_file, MOST_BYTES)


class Saved(NamedTuple):
    path: Path
    """The file that has the game."""
    key: str
    """The game's new `record_key`, by which the next save finds this one."""
    remark: Text | None = None
    """What to tell the user: where an earlier record is kept, or why the file lacks the game."""


def save_game(game: Game, path: Path, archive: Path | None, encoding: str | None = None) -> Saved:
    """Save a game by the rule above, or raise FailureError and leave the file as it was.

    What is replaced is kept in the `archive` folder, or without one beside the file. `encoding` is
    the file's, if the user has named it. Nothing here changes the game, so a thread may do it.
    """
    text = format_record(game)
    keys = [*dict.fromkeys([Record(text).key, *(game.record_key or "").split()])]
    with _failing_as(path):
        try:
            place, remark = path, _save(game, text, keys, _Destination(path, encoding), archive)
        except _DoesNotFitError as error:
            place = _overflow_of(path)
            overflow = _Destination(place)
            _save_among(game, text, overflow.find(keys), overflow, archive)
            remark = _BESIDE.given(other=place, path=path, reason=error.cause)
    return Saved(place, " ".join(keys[:_MOST_KEYS]), remark)


class GameLog:
    """Adds games to the end of a file as they finish, as a match does."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        """Where the games go now. It changes if the file cannot take one."""
        self._encoding = encoding
        self._end: _Destination | None = None
        self._stream: IO[bytes] | None = None

    def add(self, text: str) -> Text | None:
        """Append a record, and return what the user must be told. Raises FailureError."""
        with _failing_as(self.path):
            try:
                self._append(text)
            except _DoesNotFitError as error:
                full, self.path = self.path, _overflow_of(self.path)
                self._encoding = None
                self.close()
                self._append(text)
                return _BESIDE.given(other=self.path, path=full, reason=error.cause)
        return None

    def close(self) -> None:
        if self._stream:
            self._stream.close()
        self._end = self._stream = None

    def _append(self, text: str) -> None:
        self._end = self._end or _Destination(self.path, self._encoding)
        data = self._end.appendix(text)
        # It stays open, because the reader of a pipe would take a closing for the end.
        self._stream = self._stream or self.path.open("ab", buffering=0)
        files.append(self._stream, data)
        self._end.note_appended(text, len(data))


def rescued(record: str, cause: Text) -> Text:
    """Put a record that could not be saved into a temporary file, and add where to the cause.

    If even that fails, the message holds the record itself.
    """
    with suppress(OSError):
        handle, name = tempfile.mkstemp(prefix="m800-", suffix=".pgn")
        try:
            with os.fdopen(handle, "wb") as spare:
                spare.write(as_file(record))
        except OSError:
            files.remove(Path(name))
        else:
            return _RESCUED.given(cause=cause, place=name)
    return spelt_out(record, cause)


def spelt_out(record: str, cause: Text) -> Text:
    """The cause, followed by a record that is nowhere else."""
    return _SPELT_OUT.given(cause=cause, record=record.rstrip())


# Where in the file the game goes


class _DoesNotFitError(InputError):
    """A file of several games cannot take one more."""


class _Destination:
    """A file as it was read just before writing. A pipe or a device counts as empty."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        if reason := files.why_not_of_kind(path, RECORD_FILE):
            raise MalformedError(reason)
        self.path = path
        self._version = files.version_of(path)
        self.games = RecordFile.read(path, encoding) if path.is_file() else RecordFile(b"")
        self._size = len(self.games.data)
        self._last_game = self._text_of(len(self.games) - 1)

    def find(self, keys: Sequence[str]) -> int | None:
        """The index of the game with the earliest of these keys."""
        found: dict[str, int] = {}
        for index in range(len(self.games)):
            record = self.games.skim(index)
            if "\N{REPLACEMENT CHARACTER}" in record.text:  # It has an encoding of its own.
                with suppress(InputError):
                    record = self.games[index]
            if (key := record.key) in keys:
                found.setdefault(key, index)
        return next((found[key] for key in keys if key in found), None)

    def appendix(self, text: str) -> bytes:
        """The bytes that add a record to the end, after an empty line."""
        ending = self._last_game[len(self._last_game.rstrip()) :]
        gap = "\n" * (2 - ending.count("\n")) if self._last_game else ""
        return self._encoded(f"{gap}{text}\n", before=self._last_game)

    def note_appended(self, text: str, size: int) -> None:
        self._last_game, self._size = f"{text}\n", self._size + size

    def replacement(self, index: int, text: str) -> bytes:
        """The bytes that take the place of one game."""
        return self._encoded(f"{text}\n", self._text_of(index - 1), self._text_of(index + 1))

    def replace(self, span: slice, data: bytes) -> None:
        old = memoryview(self.games.data)
        with files.replacing(self.path) as file:
            file.writelines((old[: span.start], data, old[span.stop :]))
            if files.version_of(self.path) != self._version:
                raise _DoesNotFitError(_CHANGED)

    def _encoded(self, text: str, before: str, after: str = "") -> bytes:
        try:
            data = self.games.encode(text) if self.games.data else as_file(text[:-1])
        except UnicodeEncodeError:
            raise _DoesNotFitError(_LACKS_LETTERS.given(encoding=self.games.encoding)) from None
        if self._size + len(data) > MOST_BYTES:
            raise _DoesNotFitError(_FULL.given(megabytes=MOST_BYTES // 10**6))
        # A neighbour may be faulty, with a comment that is never closed, say.
        if len(RecordFile.of_text(before + text + after)) != bool(before) + 1 + bool(after):
            raise _DoesNotFitError(_WOULD_MERGE)
        return data

    def _text_of(self, index: int) -> str:
        return self.games.skim(index).text if index in range(len(self.games)) else ""


def _save(
    game: Game, text: str, keys: Sequence[str], file: _Destination, archive: Path | None
) -> Text | None:
    if len(file.games) <= 1:
        remark = _keep(file, 0, game, text, archive) if file.games else None
        files.write_bytes(file.path, as_file(text))
        return remark
    index = file.find(keys)
    if index is None and not game.moves:
        return _NOT_ADDED.given(path=file.path)
    return _save_among(game, text, index, file, archive)


def _save_among(
    game: Game, text: str, index: int | None, file: _Destination, archive: Path | None
) -> Text | None:
    """Put the record in place of the game at this index, or with None after the last."""
    if index is None:
        data = file.appendix(text)
        with file.path.open("ab", buffering=0) as stream:
            files.append(stream, data)
        return None
    if file.games.skim(index).key == Record(text).key:
        return None
    data = file.replacement(index, text)
    remark = _keep(file, index, game, text, archive)
    file.replace(file.games.span(index), data)
    return remark


def _overflow_of(path: Path) -> Path:
    """The file beside it that takes the games which it cannot."""
    return path.with_name(f"{path.stem}-more{path.suffix}")


@contextmanager
def _failing_as(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, InputError) as error:
        reason = files.reason_of(error) if isinstance(error, OSError) else error.cause
        raise FailureError(files.CANNOT_WRITE.given(path=path, reason=reason)) from None


# What is replaced


def _keep(
    file: _Destination, index: int, game: Game, text: str, archive: Path | None
) -> Text | None:
    """Keep the record that `text` is to replace, if anything of it would be lost, and say where."""
    games = file.games
    data = games.data[: games.span(0).start] + games.data[games.span(index)]  # With any BOM.
    identity = data
    with suppress(InputError):  # A faulty record is kept too.
        old = read_record(games[index], preferred=game.rules.name)
        # Names that were read in a wrong encoding come back only if they are written in it.
        is_recoded = len(games) == 1 or games.encoding == "utf-8"
        if not (is_recoded and games[index].encoding_note):
            if holds_all_of(read_record(Record(text), game.rules.name), old):
                return None
            identity = game_identity(old.whole_copy()).encode()
    if archive:
        with suppress(OSError):
            return _KEPT.given(path=file.path, kept=archive_record(archive, data, identity))
    kept = file.path.with_name(f"{file.path.stem}-{digest(identity)}{file.path.suffix}")
    if not kept.exists():
        files.write_bytes(kept, data)
    return _KEPT.given(path=file.path, kept=kept)

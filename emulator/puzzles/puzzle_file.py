"""A user's file of puzzles: CSV, also packed as Lichess offers it, or a PGN or PDN of problems."""

import hashlib
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from emulator.engine_host.uci_moves import PASS_WORD, format_move
from emulator.progress.entries import Task
from emulator.puzzles.puzzle import PlayOut, Puzzle
from emulator.puzzles.table import CsvRow, read_rows
from emulator.records.errors import about
from emulator.records.reading import read_record
from emulator.records.record_file import SUFFIXES, RecordFile, codec_named
from emulator.storage import files
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted
from firmware_sim.games import NAMES, recognised_position, rules_named

_TAG = re.compile(rb'\[\s*(?:FEN|Event)\s+"', re.IGNORECASE)

NO_PUZZLE = Text("{path}: it holds no puzzle with a solution that can be played")
_SKIPPED = Text("{path}: skipped {which}: {reason}")
_ROW, _ROW_WITH_ID = Text("line {line}"), Text("puzzle {name} in line {line}")
_RECORD = Text("problem {number}")
_WHOLE_GAME = Text("it is a game from the usual start, and a problem needs a FEN tag")
_DAMAGED = Text("it is damaged ({details})")


class UnreadPuzzle(NamedTuple):
    """A row or a record, of which only as much has been read as it takes to choose one."""

    id: str
    rating: int | None
    open: Callable[[], Puzzle | PlayOut | None]
    """It names a bad one to the user, and returns None."""


class PuzzleFile:
    """A user's file of puzzles.

    Each pass reads the file anew. A CSV file is never held in memory.
    """

    def __init__(
        self, path: Path, game: str | None, encoding: str | None, warn: Callable[[Text], None]
    ) -> None:
        """Without `game`, each position has to show which game it is of."""
        self.path = path
        self._game = rules_named(game).name if game else None
        self._encoding, self._warn = encoding, warn
        self._named: set[Text] = set()

    def entries(self) -> Iterator[UnreadPuzzle]:
        """The puzzles in their order.

        Raises `MalformedError` if the file as a whole cannot be read.
        """
        try:
            is_record = self.path.suffix.lower() in SUFFIXES
            if is_record or _TAG.search(files.read_head(self.path)):
                yield from self._records(RecordFile.read(self.path, self._encoding))
            else:
                yield from self._rows()
        except (OSError, MalformedError) as error:
            reason = files.reason_of(error) if isinstance(error, OSError) else error.cause
            raise MalformedError(about(self.path, reason)) from None

    def tasks(self) -> Iterator[Task]:
        """The good puzzles that have a solution. Raises `MalformedError` if there is none."""
        problems = (entry.open() for entry in self.entries())
        tasks = (each.source for each in problems if isinstance(each, Puzzle))
        if (first := next(tasks, None)) is None:
            raise MalformedError(NO_PUZZLE.given(path=self.path))
        return chain([first], tasks)

    def _skip(self, which: Text, error: InputError) -> None:
        if which not in self._named:
            self._named.add(which)
            self._warn(_SKIPPED.given(path=self.path, which=which, reason=error.cause))

    # CSV

    def _rows(self) -> Iterator[UnreadPuzzle]:
        encoding = codec_named(self._encoding) if self._encoding else "utf-8"
        with _unpacked(self.path) as data, io.TextIOWrapper(data, encoding, "replace") as text:
            for row in read_rows(text):
                try:
                    task = row.task(default_id=_digest(*row.cells.values()))
                except MalformedError as error:
                    self._skip(_name_of(row), error)
                else:
                    yield UnreadPuzzle(task.id, task.rating, partial(self._open_row, row, task))

    def _open_row(self, row: CsvRow, task: Task) -> Puzzle | None:
        try:
            return Puzzle(self._rules_of(task), task)
        except InputError as error:
            self._skip(_name_of(row), error)
            return None

    def _rules_of(self, task: Task) -> Rules:
        """The game that a puzzle is of. Our own ids begin with their game's name."""
        if (name := task.id.rpartition("-")[0].lower()) in NAMES:
            return rules_named(name)
        return rules_named(self._game) if self._game else recognised_position(task.position)[0]

    # PGN and PDN

    def _records(self, file: RecordFile) -> Iterator[UnreadPuzzle]:
        for index in range(len(file)):
            name = _digest(file.skim(index).text)
            yield UnreadPuzzle(name, None, partial(self._open_record, file, index, name))

    def _open_record(self, file: RecordFile, index: int, name: str) -> Puzzle | PlayOut | None:
        try:
            return _problem(read_record(file[index], self._game), name)
        except InputError as error:
            self._skip(_RECORD.given(number=index + 1), error)
            return None


def _problem(game: Game, name: str) -> Puzzle | PlayOut:
    """The problem that a record poses.

    The side to move is the solver, unless the record's moves end in a win for another.
    """
    rules, start, outcome = game.rules, game.positions[0], game.outcome_at_the_end()
    if start.pieces == rules.start().pieces:
        raise MalformedError(_WHOLE_GAME)
    if not (moves := tuple(format_move(move) for move in game.moves if move.path)):
        return PlayOut(Game(rules, start), must_win=not outcome or outcome.winner is not None)
    is_lost = outcome and outcome.winner not in (None, start.turn) and len(moves) % 2 == 0
    position = rules.notation.format_position(start)
    return Puzzle(rules, Task(name, position, moves if is_lost else (PASS_WORD, *moves)))


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as file:
        if path.suffix.lower() != ".zst":
            yield file
            return
        import zstandard

        try:
            yield zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        except zstandard.ZstdError as error:
            raise MalformedError(_DAMAGED.given(details=str(error))) from None


def _name_of(row: CsvRow) -> Text:
    return (_ROW_WITH_ID if row.id else _ROW).given(name=quoted(row.id), line=row.line)


def _digest(*texts: str) -> str:
    """An id for a puzzle that has none, by which it is known again."""
    return hashlib.sha256(" ".join(texts).encode(errors="replace")).hexdigest()[:10]

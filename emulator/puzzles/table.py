"""Puzzles as CSV, with the columns of Lichess's database: https://database.lichess.org/#puzzles"""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import IO, NamedTuple

from emulator.progress.entries import Analysis, Task
from emulator.storage.files import LINE_TOO_LONG, bounded_lines
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted

COLUMNS = ("PuzzleId", "FEN", "Moves", "Rating", "Themes")
ANALYSIS_COLUMNS = ("Score", "Others", "Sequel")
"""What the shipped sets have besides."""

_LONGEST_LINE = 10_000
_MOST_TITLE_LINES = 20
_SEPARATORS = ",;\t|"
_RATING = re.compile(r"([0-9]{1,4}|[0-9][ ,.'\u00a0\u202f][0-9]{3})(?:[.,][0-9]{1,2})?")

_NO_HEADER = Text(
    "it is neither PGN or PDN, nor CSV with a heading that names the columns FEN and Moves "
    "(for text that is not UTF-8, give --encoding)"
)
_NO_MOVES = Text("it lacks its FEN or its Moves")
_WRONG_RATING = Text("the rating {found} is no number from 0 to 9999")


class CsvRow(NamedTuple):
    line: int
    cells: Mapping[str, str]
    """By the names of their columns, in lower case. A line that is too long has none."""

    @property
    def id(self) -> str:
        return self.cells.get("puzzleid", "")

    def task(self, default_id: str = "") -> Task:
        """The row's puzzle.

        Raises `MalformedError`. Whether the position and the moves are legal is not checked.
        """
        cells = self.cells
        if not cells:
            raise MalformedError(LINE_TOO_LONG.given(limit=_LONGEST_LINE))
        if not (cells.get("fen") and cells.get("moves")):
            raise MalformedError(_NO_MOVES)
        moves, themes = (tuple(cells.get(name, "").split()) for name in ("moves", "themes"))
        position = " ".join(cells["fen"].split())
        return Task(self.id or default_id, position, moves, _rating(cells.get("rating")), themes)

    def analysis(self) -> Analysis:
        """The further columns of a shipped set's row."""
        others = (tuple(way.split()) for way in self.cells["others"].split("/") if way)
        return Analysis(
            int(self.cells["score"]), tuple(others), tuple(self.cells["sequel"].split())
        )


def read_rows(stream: IO[str]) -> Iterator[CsvRow]:
    """The rows below the heading, one line at a time, so that a stray quote spoils only its own."""
    lines = enumerate(bounded_lines(stream, _LONGEST_LINE), 1)
    names, separator = _heading(line for _, line in islice(lines, _MOST_TITLE_LINES))
    for number, line in lines:
        if len(line) > _LONGEST_LINE:
            yield CsvRow(number, {})
        elif any(cells := _cells(line, separator)) and _names(cells) != names:
            yield CsvRow(number, dict(zip(names, cells, strict=False)))


def write_rows(stream: IO[str], tasks: Iterable[Task], *, with_analysis: bool = False) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(COLUMNS + ANALYSIS_COLUMNS * with_analysis)
    for task in tasks:
        cells = [task.id, task.position, " ".join(task.moves), task.rating, " ".join(task.themes)]
        if with_analysis and (found := task.analysis):
            cells += [found.score, "/".join(map(" ".join, found.others)), " ".join(found.sequel)]
        writer.writerow(cells)


def _heading(lines: Iterable[str]) -> tuple[list[str], str]:
    """The names of the columns, and what separates them."""
    for line in lines:
        for separator in _SEPARATORS:
            if {"fen", "moves"} <= set(names := _names(_cells(line, separator))):
                return names, separator
    raise MalformedError(_NO_HEADER)


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.strip("\r\n\x1a")], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _names(cells: Iterable[str]) -> list[str]:
    return ["".join(filter(str.isalpha, cell[:20])).lower() for cell in cells]


def _rating(cell: str | None) -> int | None:
    if not cell:
        return None
    if not (number := _RATING.fullmatch(cell)):
        raise MalformedError(_WRONG_RATING.given(found=quoted(cell)))
    return int(re.sub("[^0-9]", "", number[1]))

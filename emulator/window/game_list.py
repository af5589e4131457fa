"""Records, or the games of one record, to choose from and to narrow by typing."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from emulator.records.listing import Summary

ROWS_TO_A_PAGE = 14


@dataclass(eq=False)
class Row:
    """It works out only what is asked for, as there may be thousands."""

    label: str
    get_names: Callable[[], str]
    get_summary: Callable[[], Summary]
    open: Callable[[], None]

    @cached_property
    def names(self) -> str:
        return _folded(self.get_names())

    @cached_property
    def summary(self) -> Summary:
        return self.get_summary()


@dataclass(frozen=True, eq=False)
class GameList:
    heading: str
    all_rows: tuple[Row, ...]
    rows: tuple[Row, ...]
    """Those that have every word of `typed`."""
    typed: str = ""
    chosen: int = 0

    @property
    def page(self) -> range:
        """The rows that are shown: those on the page of the chosen one."""
        first = self.chosen - self.chosen % ROWS_TO_A_PAGE
        return range(first, min(first + ROWS_TO_A_PAGE, len(self.rows)))

    def scrolled(self, rows: int) -> Self:
        return replace(self, chosen=(self.chosen + rows) % max(1, len(self.rows)))

    def at(self, row: int) -> Self:
        return replace(self, chosen=max(0, min(row, len(self.rows) - 1)))

    def narrowed(self, typed: str) -> Self:
        words = _folded(typed).split()
        rows = tuple(row for row in self.all_rows if all(word in row.names for word in words))
        return replace(self, rows=rows, typed=typed, chosen=0)


def _folded(text: str) -> str:
    """So that "hubner" finds "Hübner"."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

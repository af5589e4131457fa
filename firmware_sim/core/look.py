"""How a game looks, as data that each front end draws in its own way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece

Glyph: TypeAlias = tuple[tuple[int, int], ...]
"""The column and row of each dark dot."""

_Name = TypeVar("_Name")


def sheet(names: Iterable[_Name], picture: str) -> dict[_Name, Glyph]:
    """Glyphs that are drawn side by side, with # for a dark dot."""
    drawings = zip(*(line.split() for line in picture.strip().splitlines()), strict=True)
    return {
        name: tuple((x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#")
        for name, rows in zip(names, drawings, strict=True)
    }


@dataclass(frozen=True, kw_only=True)
class Look:
    """A piece that is not listed is a round stone."""

    glyphs: Mapping[Piece, Glyph] = field(default_factory=dict)
    """For the LCD, seven dots wide and high."""
    homes: Mapping[Square, Side] = field(default_factory=dict)
    """Squares that are printed in a side's colour."""

"""How a game looks, as data that each front end draws in its own way.

Movement needs no data. From the pieces before and after a change the window works out what slides,
what is captured, what turns over and what is put down; in a FRAME, what is put down falls. The
application marks `Outcome.squares` as the winning line, and `Look.royal` when `Rules.in_check`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias, TypeVar

from firmware_sim.core.board import Side, Square
from firmware_sim.core.figures import Figure
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text

Glyph: TypeAlias = tuple[tuple[int, int], ...]
"""A picture on the LCD: the column and row of each dark dot."""

_Name = TypeVar("_Name")


def glyph_sheet(names: Iterable[_Name], picture: str) -> dict[_Name, Glyph]:
    """Reads glyphs by name from a picture that has them side by side, with # for a dark dot."""
    drawings = zip(*(line.split() for line in picture.strip().splitlines()), strict=True)
    return {
        name: tuple((x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#")
        for name, rows in zip(names, drawings, strict=True)
    }


class Ground(Enum):
    """What the pieces stand on. A hexagonal board is always a plate with holes."""

    WOOD = auto()
    """Faintly chequered, for games in which the squares' colours mean nothing."""
    CHEQUERED = auto()
    """With a1 dark."""
    FELT = auto()
    """Green, and ruled."""
    FRAME = auto()
    """Upright, with a hole for each square."""
    COLUMNS = auto()
    """A lane for each file."""


class Example(NamedTuple):
    """A small diagram for the help. Up to three fit side by side, with 15 files among them."""

    caption: Text
    """A few words."""
    picture: str = ""
    """A corner of the board from a1, of up to four ranks, the top one first, as in ".../.B./W..".

    The letters are those of `Notation.letters`. With no picture, the whole board is shown as a
    game starts.
    """
    moves: tuple[str, ...] = ()
    """Each is drawn as an arrow through its squares, as in "A1 C3"; one square gets a ring."""


@dataclass(frozen=True, kw_only=True)
class Look:
    """A game's board, pieces and examples. A piece that has no figure is drawn as a round stone."""

    title: Text | None = None
    """The game's name in full, as in "Fox and Geese". Otherwise the LCD's is used."""
    ground: Ground = Ground.WOOD
    homes: Mapping[Square, Side] = field(default_factory=dict)
    """Squares that are printed in a side's colour."""
    goals: Mapping[Square, Side] = field(default_factory=dict)
    """Where each side has to get to. The window prints these in place of the homes."""
    square_names: Mapping[Square, str] = field(default_factory=dict)
    """What records call the squares, where that is not file and rank."""
    has_gravity: bool = False
    """The pieces rest on each other, as they always do in a FRAME."""
    is_counted: bool = False
    """The number of a side's pieces is its score."""
    figures: Mapping[Piece, Figure] = field(default_factory=dict)
    """For the window and for pages. `figures.py` has discs ready."""
    glyphs: Mapping[Piece, Glyph] = field(default_factory=dict)
    """For the LCD, seven dots wide and high."""
    figurines: Mapping[Piece, str] = field(default_factory=dict)
    """One character each, which a terminal may show in place of the notation's letter."""
    royal: str | None = None
    """The kind of piece that can be in check."""
    examples: tuple[Example, ...] = ()

    @property
    def is_upright(self) -> bool:
        """Whether the board has a top and a bottom, and so is never drawn turned."""
        return self.has_gravity or self.ground is Ground.FRAME

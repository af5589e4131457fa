"""What checkers looks like."""

from firmware_sim.core import figures
from firmware_sim.core.board import Side
from firmware_sim.core.look import Example, Ground, Look, glyph_sheet
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text
from firmware_sim.games.checkers.board import KING, MAN, NUMBERS

_SIDES = (Side.WHITE, Side.BLACK)
_KINGS = [Piece(side, KING) for side in _SIDES]
_MEN = [Piece(side, MAN) for side in _SIDES]

_GLYPHS = glyph_sheet(
    _KINGS,
    """
    ....... .......
    #..#..# #..#..#
    ###.### ##.#.##
    #.....# #######
    #.....# #######
    .#####. .#####.
    ....... .......
    """,
)

LOOK = Look(
    title=Text("Checkers"),
    ground=Ground.CHEQUERED,
    square_names={square: str(number) for square, number in NUMBERS.items()},
    figures=dict.fromkeys(_MEN, figures.MAN) | dict.fromkeys(_KINGS, figures.CROWNED_MAN),
    glyphs=_GLYPHS,
    figurines=dict(zip((*_MEN, *_KINGS), "⛀⛂⛁⛃", strict=True)),
    examples=(
        Example(Text("A man steps"), ".../.b./...", ("B2 A3", "B2 C3")),
        Example(Text("A man captures"), ".../.w./b..", ("A1 C3",)),
        Example(
            Text("A king captures two"),
            "...../.w.w./B....",
            ("A1 C3 E1",),
        ),
    ),
)

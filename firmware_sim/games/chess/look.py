"""What chess looks like."""

from firmware_sim.core.board import Side
from firmware_sim.core.look import Example, Ground, Look, glyph_sheet
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text
from firmware_sim.games.chess.figures import FIGURES

_WHITE, _BLACK = ([Piece(side, kind) for kind in "KQRBNP"] for side in (Side.WHITE, Side.BLACK))

_WHITE_GLYPHS = glyph_sheet(
    _WHITE,
    """
    ...#... ....... ....... ...#... ...#... .......
    ..###.. #..#..# .#.#.#. ..#.#.. ..#.#.. .......
    ...#... ##.#.## .#####. .#...#. .#...#. ...#...
    .##.##. #.#.#.# .#...#. .#...#. #..#.#. ..#.#..
    .#...#. #.....# .#...#. ..#.#.. .###.#. ..#.#..
    .#...#. .#...#. .#...#. ...#... ..#..#. .#...#.
    .#####. .#####. .#####. .##.##. .#####. .#####.
    """,
)
_BLACK_GLYPHS = glyph_sheet(
    _BLACK,
    """
    ...#... ....... ....... ...#... ...#... .......
    ..###.. #..#..# .#.#.#. ..##... ..###.. .......
    ...#... #..#..# .#####. .###.#. .#####. ...#...
    .#####. ##.#.## ..###.. .#####. ######. ..###..
    .#####. ####### ..###.. ..###.. ##..##. ..###..
    ..###.. .#####. .#####. ...#... ...###. ...#...
    .#####. .#####. .#####. .##.##. .#####. .#####.
    """,
)

LOOK = Look(
    title=Text("Chess"),
    ground=Ground.CHEQUERED,
    figures={piece: FIGURES[piece.kind] for piece in (*_WHITE, *_BLACK)},
    glyphs=_WHITE_GLYPHS | _BLACK_GLYPHS,
    figurines=dict(zip((*_WHITE, *_BLACK), "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True)),
    royal="K",
    examples=(
        Example(Text("The knight"), "..../..../.N..", ("B1 A3", "B1 C3", "B1 D2")),
        Example(Text("The pawn"), ".../..p/.P.", ("B1 B3", "B1 C2")),
        Example(Text("Castling"), "...../PPP../R...K", ("E1 C1",)),
    ),
)

"""What the fox and the geese look like."""

from firmware_sim.core.board import Side
from firmware_sim.core.figures import Figure, Paint, Part, circle, patch, stroke
from firmware_sim.core.look import Example, Ground, Look, glyph_sheet
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import Text

FOX, GOOSE = Piece(Side.BLACK), Piece(Side.WHITE)

_HEAD = "M15 10 L38 28 Q50 25 62 28 L85 10 L84 42 L92 56 L58 86 Q50 93 42 86 L8 56 L16 42 Z"
_FOX: Figure = (
    Part(_HEAD),
    patch("M8 56 Q34 52 45 80 L55 80 Q66 52 92 56 L58 86 Q50 93 42 86 Z", Paint.CREAM),
    patch("M21 21 L33 31 L22 39 Z", Paint.ORANGE),
    patch("M79 21 L67 31 L78 39 Z", Paint.ORANGE),
    patch("M28 47 Q39 45 42 56 Q31 57 28 47 Z", Paint.GOLD),
    patch("M72 47 Q61 45 58 56 Q69 57 72 47 Z", Paint.GOLD),
    patch(circle(50, 82, 7), Paint.EDGE),
    stroke(_HEAD, Paint.EDGE),
)
"""A black fox, since the display and the records call its side Black."""
_GOOSE: Figure = (
    Part("M48 76 L48 86 L38 91 L56 91 L54 76 Z", Paint.ORANGE, width=2),
    Part("M26 15 L8 24 L27 27 Z", Paint.ORANGE, width=2),
    Part(
        "M24 20 Q25 8 36 9 Q47 11 45 26 Q43 38 42 47 Q64 40 76 47 Q84 46 92 38 "
        "Q90 80 52 80 Q22 80 22 58 Q23 47 30 37 Q33 30 27 28 Q24 26 24 20 Z"
    ),
    stroke("M42 58 Q54 74 76 57", Paint.DETAIL, 2.5),
    patch(circle(34, 18, 2.5), Paint.EDGE),
)

LOOK = Look(
    title=Text("Fox and Geese"),
    ground=Ground.CHEQUERED,
    figures={FOX: _FOX, GOOSE: _GOOSE},
    glyphs=glyph_sheet(
        (FOX, GOOSE),
        """
        #.....#  .##....
        ##...##  #.#....
        #######  ..#...#
        #.###.#  .#.####
        .#####.  .#....#
        ..###..  ..####.
        ...#...  ...#...
        """,
    ),
    examples=(
        Example(
            Text("The fox steps either way"),
            "..../..../.B../....",
            ("B2 A1", "B2 C1", "B2 A3", "B2 C3"),
        ),
        Example(
            Text("A goose only down"),
            "..../..W./..../....",
            ("C3 B2", "C3 D2"),
        ),
        Example(Text("The fox is caught"), "..../..../.W.W/..B."),
    ),
)

"""The 8×8 squares of the boards that sense stones."""

from collections.abc import Mapping
from typing import TypeAlias

from emulator.view import Side, Square, Stones, View

Sensed: TypeAlias = Mapping[Square, Side | None]
"""The occupied squares, each with its stone's colour if the board can tell."""

FILES = "ABCDEFGH"
SQUARES = tuple(f"{file}{rank}" for rank in range(8, 0, -1) for file in FILES)
"""In reading order, from a8 to h1."""

OPPOSITE = dict(zip(SQUARES, reversed(SQUARES), strict=True))

_WHITE_HOME = ("E1", "F1", "G1", "H1", "F2", "G2", "H2", "G3", "H3", "H4")
START: Stones = {
    **dict.fromkeys(_WHITE_HOME, Side.WHITE),
    **{OPPOSITE[square]: Side.BLACK for square in _WHITE_HOME},
}


def fits_stone_sensors(view: View) -> bool:
    return len(view.board.points) == len(SQUARES)

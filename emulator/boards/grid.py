"""The 8×8 squares of the boards that sense stones."""

from collections.abc import Mapping
from typing import TypeAlias

from emulator.view import HALMA_BOARD, HALMA_START, Side, Square, View

Sensed: TypeAlias = Mapping[Square, Side | None]
"""The occupied squares, each with its stone's colour if the board can tell."""

FILES = "ABCDEFGH"
SQUARES = tuple(HALMA_BOARD.points)
"""In reading order, from a8 to h1."""

OPPOSITE = {square: HALMA_BOARD.opposite(square) for square in SQUARES}
START = HALMA_START


def fits_stone_sensors(view: View) -> bool:
    return view.board is HALMA_BOARD

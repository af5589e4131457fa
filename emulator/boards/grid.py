"""The 8×8 squares of the boards that sense stones."""

from collections.abc import Mapping
from typing import TypeAlias

from emulator.view import FIRST_GAME, Side, Square, View, rules_named

Sensed: TypeAlias = Mapping[Square, Side | None]
"""The occupied squares, each with its stone's colour if the board can tell."""

_RULES = rules_named(FIRST_GAME)

FILES = "ABCDEFGH"
SQUARES = tuple(_RULES.board.points)
"""In reading order, from a8 to h1."""

OPPOSITE = {square: _RULES.board.opposite(square) for square in SQUARES}
START = _RULES.look.homes


def fits_stone_sensors(view: View) -> bool:
    return view.game == FIRST_GAME

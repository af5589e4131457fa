"""What Halma looks like."""

from collections.abc import Mapping

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.look import Example, Look
from firmware_sim.core.texts import Text

_STEP = Text("A step")
_CHAIN = Text("A chain of two jumps")
_ON_SQUARES = (
    Example(_STEP, "..../..../.W..", ("B1 C2",)),
    Example(_CHAIN, "...W./.B.../W....", ("A1 C3 E3",)),
)
_ON_THE_STAR = (
    Example(Text("The start")),
    Example(_STEP, ".../.../W..", ("A1 A2",)),
    Example(Text("Two jumps"), ".W./W../W..", ("A1 A3 C3",)),
)


def look_of(board: Board, homes: Mapping[Side, frozenset[Square]]) -> Look:
    if board.is_hexagonal:
        title = Text("Star Halma")
    else:
        title = Text("Classic Halma") if board.size > 8 else Text("Halma")
    owners = {square: side for side, home in homes.items() for square in home}
    goals = {board.opposite(square): side for square, side in owners.items()}
    return Look(
        title=title,
        homes=owners,
        # On the small board it is the home that decides the game.
        goals=goals if board.size > 8 else {},
        examples=_ON_THE_STAR if board.is_hexagonal else _ON_SQUARES,
    )

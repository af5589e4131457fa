"""The handheld's Halma, the classic game and Chinese checkers, as values for one set of rules."""

from firmware_sim.core.board import Side, grid
from firmware_sim.games.halma.boards import corner_home, star_board, star_home
from firmware_sim.games.halma.rules import Halma

_SMALL = grid(8, 8)
_LARGE = grid(16, 16)
_STAR = star_board()

HALMA = Halma(
    "halma",
    _SMALL,
    homes={
        Side.WHITE: corner_home(_SMALL, "H1", (4, 3, 2, 1)),
        Side.BLACK: corner_home(_SMALL, "A8", (4, 3, 2, 1)),
    },
    max_jumps=8,
    drawn_opener=False,
    stay_in_goal=False,
    full_home_loses=True,
)


def _classic(sides: str, row_lengths: tuple[int, ...]) -> Halma:
    corners = {"W": "P1", "R": "A1", "B": "A16", "G": "P16"}
    homes = {Side(side): corner_home(_LARGE, corners[side], row_lengths) for side in sides}
    return Halma(f"classic{len(sides)}", _LARGE, homes)


def _star(sides: str) -> Halma:
    homes = {Side(side): star_home(_STAR, Side(side)) for side in sides}
    return Halma(f"star{len(sides)}", _STAR, homes)


VARIANTS = {
    variant.name: variant
    for variant in (
        HALMA,
        _classic("WB", (5, 5, 4, 3, 2)),
        _classic("WRBG", (4, 4, 3, 2)),
        *map(_star, ("WB", "WYG", "WRBG", "WRYBG", "WRYBGP")),
    )
}

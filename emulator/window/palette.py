"""The window's colours."""

from emulator.figures import SIDE_COLOURS, Colour, mixed

__all__ = ["SIDE_COLOURS", "Colour", "mixed"]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)

DESK_TOP, DESK_BOTTOM = (222, 217, 207), (240, 236, 228)
INK, FAINT_INK = (36, 39, 46), (98, 98, 102)
PAPER = (250, 248, 243)

BODY = (55, 63, 77)
RECESS = (30, 35, 44)
PRINT, FAINT_PRINT = (226, 221, 207), (158, 166, 180)

LIGHT_SQUARE, DARK_SQUARE = (214, 186, 140), (195, 163, 114)
BOARD_INK = (74, 53, 28)

GLASS = (172, 186, 156)
CRYSTAL = (20, 30, 26)

PLAIN_KEY, ARROW_KEY, START_KEY, ENTER_KEY = (
    (104, 114, 131),
    (214, 216, 218),
    (38, 132, 136),
    (226, 124, 44),
)

TARGET, PROMPT, ALARM = (16, 122, 112), (240, 96, 16), (190, 34, 34)

BUTTON = (226, 223, 215)
BETTER = (24, 150, 60)
GOLD = (250, 200, 40)


def legible_on(colour: Colour) -> Colour:
    return INK if sum(colour) > 450 else WHITE

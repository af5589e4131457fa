"""The colours of boards, pieces and marks, and the arithmetic of contrast."""

from typing import TypeAlias

from firmware_sim.core.board import Side

Colour: TypeAlias = tuple[int, int, int]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
OUTLINE = (22, 21, 24)

SIDES: dict[Side | None, Colour] = {
    Side.WHITE: (246, 243, 234),
    Side.RED: (200, 36, 30),
    Side.YELLOW: (250, 204, 30),
    Side.BLACK: (44, 46, 54),
    Side.GREEN: (28, 190, 150),
    Side.PURPLE: (122, 60, 200),
    None: (40, 132, 168),
}
"""The green is light and bluish, so that it differs from the red for colour-blind eyes too."""

LIGHT_WOOD, DARK_WOOD = (214, 186, 140), (195, 163, 114)
BOARD_INK = (58, 40, 20)

TARGET = (2, 72, 70)
PROMPT = (255, 122, 24)
PREMOVE = (86, 150, 250)
ALARM = (226, 52, 44)
MISTAKE = (150, 12, 24)
BETTER = (48, 140, 250)
THREAT = (255, 176, 32)
DRAWN = (36, 178, 140)
GOLD = (250, 200, 40)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with this share of `other` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def css(colour: Colour) -> str:
    """The colour as SVG and CSS write it."""
    return f"#{bytes(colour).hex()}"


def luminance(colour: Colour) -> float:
    """Relative luminance, from 0 to 1: https://www.w3.org/TR/WCAG22/#dfn-relative-luminance"""
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in (channel / 255 for channel in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: Colour, other: Colour) -> float:
    """The contrast ratio, from 1 to 21: https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio"""
    darker, lighter = sorted(map(luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(ground: Colour) -> Colour:
    """White or near-black, whichever is easier to read on this ground."""
    return max(WHITE, OUTLINE, key=lambda ink: contrast(ink, ground))


def rim_for(colour: Colour) -> Colour:
    """The outline that makes a mark of this colour stand out on light and dark squares alike."""
    return WHITE if luminance(colour) < 0.07 else OUTLINE

"""The buttons' icons, as SVG in a square of 100 by 100."""

from emulator.app.screen import Icon
from emulator.drawing.colours import Colour, css
from firmware_sim.core.figures import circle

_ICONS = {
    Icon.NEW_GAME: ("M50 16V84M16 50H84", ""),
    Icon.MENU: ("M14 24H86M14 50H86M14 76H86", ""),
    Icon.BOARD: ("M36 8V28M64 8V28M50 72V92", "M22 32H78V46Q78 72 50 72Q22 72 22 46Z"),
    Icon.PUZZLES: (circle(50, 50, 36), circle(50, 50, 8)),
    Icon.SETTINGS: ("M10 30H90M10 70H90", circle(34, 30, 11) + circle(66, 70, 11)),
    Icon.HELP: ("M30 32Q30 12 50 12Q70 12 70 31Q70 42 59 48Q50 53 50 64", circle(50, 86, 3)),
    Icon.PROGRESS: ("M12 80L38 50L56 66L88 24M62 22H90V50", ""),
    Icon.LESSONS: ("M50 26Q32 14 10 20V76Q32 70 50 82Q68 70 90 76V20Q68 14 50 26V82", ""),
    Icon.LARGE_BOARD: ("M12 38V12H38M62 12H88V38M88 62V88H62M38 88H12V62", ""),
    Icon.WHOLE_DEVICE: ("M12 36H36V12M64 12V36H88M88 64H64V88M36 88V64H12", ""),
    Icon.FIRST: ("M22 22V78", "M76 24V76L40 50Z"),
    Icon.PREVIOUS: ("", "M66 24V76L28 50Z"),
    Icon.NEXT: ("", "M34 24V76L72 50Z"),
    Icon.LAST: ("M78 22V78", "M24 24V76L60 50Z"),
    Icon.CLOSE: ("M22 22L78 78M78 22L22 78", ""),
}
"""For each, the path of its strokes and the path of its solid parts."""


def icon_svg(icon: Icon, colour: Colour) -> str:
    """An icon's drawing in this colour."""
    strokes, solids = _ICONS[icon]
    ink = css(colour)
    return (
        f'<g stroke="{ink}" stroke-width="11" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{strokes}" fill="none"/><path d="{solids}" fill="{ink}"/></g>'
    )

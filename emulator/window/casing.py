"""The desk, the moulded body and its keys."""

from functools import lru_cache

import pygame

from emulator.window import palette
from emulator.window.layout import Layout
from emulator.window.lettering import label
from emulator.window.shapes import (
    arrow,
    disc,
    from_svg,
    put,
    shadow,
    slab,
    small_shadow,
    small_slab,
)
from firmware_sim.machine.events import Key

KEYBOARD_NAMES = {
    Key.START: "F2",
    Key.SWAP: "F3",
    Key.HINT: "F4",
    Key.LEGAL: "F5",
    Key.ESC: "Esc",
    Key.E: "Enter",
}

_KEY_COLOURS = {
    Key.START: palette.START_KEY,
    Key.UP: palette.ARROW_KEY,
    Key.DOWN: palette.ARROW_KEY,
    Key.E: palette.ENTER_KEY,
}
_LAMP = 1042, 39


def draw_casing(surface: pygame.Surface, layout: Layout) -> None:
    _draw_desk(surface)
    length, body = layout.length, layout.body
    under = body.move(0, length(6))
    put(surface, shadow(under.size, length(44), length(11), 0.6), under.center)
    surface.blit(slab(body.size, length(44), palette.BODY, length(13), sheen=0.2), body)
    for recess, radius in ((layout.board, 24), (layout.bezel, 18)):
        surface.blit(slab(recess.size, length(radius), palette.RECESS, -length(5)), recess)
    _draw_grille(surface, layout)
    for key, rect in layout.keys.items():
        well = rect.inflate(length(7), length(7))
        put(surface, slab(well.size, well.height, palette.RECESS, -length(3)), rect.center)
        if name := KEYBOARD_NAMES.get(key):
            below = rect.centerx, well.bottom + length(9)
            put(surface, label(name, length(15), palette.FAINT_PRINT), below)


def draw_plate(surface: pygame.Surface, layout: Layout) -> None:
    """For a board that does not fill its recess."""
    plate = layout.board.inflate(-layout.length(12), -layout.length(12))
    wood = slab(plate.size, layout.length(19), palette.LIGHT_SQUARE, layout.length(3), sheen=0.1)
    put(surface, wood, plate.center)


def draw_rim(surface: pygame.Surface, layout: Layout, colour: palette.Colour) -> None:
    """Round the board, in the colour of the side to move."""
    put(surface, _rim(layout, colour), layout.board.center)


@lru_cache(maxsize=6)
def _rim(layout: Layout, colour: palette.Colour) -> pygame.Surface:
    outline = "".join(
        f'<rect x="5" y="5" width="560" height="560" rx="27" fill="none" stroke="rgb{paint}" '
        f'stroke-width="{width}"/>'
        for paint, width in ((palette.FAINT_PRINT, 8), (colour, 6))
    )
    rim = from_svg((layout.length(570),) * 2, outline, view_box=(570, 570))
    rim.set_alpha(255, pygame.RLEACCEL)  # Nearly all of it is clear, and is then skipped.
    return rim


def draw_keys(surface: pygame.Surface, layout: Layout, down: Key | None) -> None:
    length = layout.length
    for key, rect in layout.keys.items():
        colour = _KEY_COLOURS.get(key, palette.PLAIN_KEY)
        ink = palette.legible_on(colour)
        if key is down:
            rect = rect.inflate(-length(2), -length(2)).move(0, length(1))
            colour = palette.mixed(colour, palette.BLACK, 0.25)
            put(surface, small_slab(rect.size, rect.height, colour, -length(5)), rect.center)
        else:
            put(surface, small_shadow(rect.size, rect.height, length(3), 0.6), rect.center)
            rect = rect.move(0, -length(2))
            put(surface, small_slab(rect.size, rect.height, colour, length(6), 0.24), rect.center)
        if key in (Key.UP, Key.DOWN):
            put(surface, arrow(length(21), ink, key is Key.UP), rect.center)
        else:
            size = {Key.E: 42, Key.START: 25}.get(key, 21)
            put(surface, label(key.name, length(size), ink), rect.center)


def draw_lamp(surface: pygame.Surface, layout: Layout, lit: bool) -> None:
    """Shows the buzz to those who cannot hear it."""
    spot, colour = layout.spot(*_LAMP), (255, 64, 48) if lit else (92, 40, 42)
    put(
        surface,
        disc(layout.length(24 if lit else 15), colour if lit else palette.RECESS, 0.5),
        spot,
    )
    size = (layout.length(11),) * 2
    put(surface, small_slab(size, size[0], colour, layout.length(4)), spot)


def _draw_desk(surface: pygame.Surface) -> None:
    width, height = surface.get_size()
    for row in range(height):
        colour = palette.mixed(palette.DESK_TOP, palette.DESK_BOTTOM, row / height)
        surface.fill(colour, (0, row, width, 1))


def draw_name(surface: pygame.Surface, layout: Layout, title: str) -> None:
    spaced = " ".join(title.upper()) if len(title) <= 8 else title.upper()
    left, middle = layout.spot(654, 39)
    for text, size, colour in (("M800", 33, palette.PRINT), (spaced, 19, palette.ENTER_KEY)):
        name = label(text, layout.length(size), colour)
        put(surface, name, (left + name.get_width() / 2, middle))
        left += name.get_width() + layout.length(14)


def _draw_grille(surface: pygame.Surface, layout: Layout) -> None:
    slot = slab((layout.length(5), layout.length(20)), layout.length(3), (20, 23, 29), -1.5)
    for index in range(9):
        put(surface, slot, layout.spot(_LAMP[0] - 30 - 11 * index, _LAMP[1]))

"""The moulded body, with its name, its keys and its lamp."""

import math
from collections.abc import Iterator

import pygame
from pygame import Rect

from emulator.drawing.colours import BLACK, ink_on, mixed
from emulator.drawing.shapes import circle
from emulator.window import palette
from emulator.window.case.layout import CaseLayout
from emulator.window.layers import Layer, layer
from emulator.window.widgets.canvas import Canvas
from emulator.window.widgets.fonts import Font, rendered, shortened
from emulator.window.widgets.sprites import blit_centred, draw_plate, draw_shadow, stamp
from firmware_sim.machine.events import Key

_SHORTCUTS = {
    Key.START: "F2",
    Key.SWAP: "F3",
    Key.HINT: "F4",
    Key.LEGAL: "F5",
    Key.ESC: "Esc",
    Key.E: "Enter",
}
KEY_COLOURS = dict.fromkeys(Key, palette.PLAIN_KEY) | {
    Key.START: palette.START_KEY,
    Key.UP: palette.ARROW_KEY,
    Key.DOWN: palette.ARROW_KEY,
    Key.E: palette.ENTER_KEY,
}
_SMALLEST_PRINT = 9
"""In pixels. The keyboard's shortcuts are left off a case on which they would be smaller."""
_SPEAKER_SLOTS = 9


def draw_body(surface: pygame.Surface, case: CaseLayout, title: str) -> None:
    """All of the case that does not move."""
    scale = case.scale
    for body in case.bodies:
        radius = round(44 * scale if case.is_whole else case.board_radius + 4 * scale)
        bevel = (13 if case.is_whole else 6) * scale
        draw_shadow(surface, body.move(0, round(bevel / 2)), radius, 0.85 * bevel, 0.6)
        draw_plate(surface, body, radius, palette.BODY, bevel=bevel, sheen=0.2)
    draw_plate(surface, case.board, case.board_radius, palette.RECESS, bevel=-5 * scale)
    for key, area in case.keys.items():
        well = area.inflate(2 * round(3.5 * scale), 2 * round(3.5 * scale))
        draw_plate(surface, well, well.height, palette.RECESS, bevel=-3 * scale)
        font = Font(round(12.5 * scale), is_bold=True)
        if case.is_whole and key in _SHORTCUTS and font.size >= _SMALLEST_PRINT:
            shortcut = rendered(_SHORTCUTS[key], font, palette.FAINT_PRINT)
            blit_centred(surface, shortcut, (well.centerx, well.bottom + 10 * scale))
    if case.name_plate:
        _draw_name_plate(surface, case.name_plate, scale, title)


def key_layers(case: CaseLayout, down: Key | None) -> Iterator[Layer]:
    """A layer for each key, with room for its shadow."""
    room = 2 * math.ceil(3 * case.scale + 1)
    for key, area in case.keys.items():
        yield layer(area.inflate(room, room), _draw_key, key, area, case.scale, is_down=key is down)


def lamp_layer(case: CaseLayout, *, is_lit: bool) -> Layer:
    """The lamp, which shows the buzz to those who cannot hear it."""
    area = Rect(case.lamp, (0, 0)).inflate((2 * round(12 * case.scale),) * 2)
    return layer(area, _draw_lamp, area, case.scale, is_lit=is_lit)


def _draw_key(canvas: Canvas, key: Key, area: Rect, scale: float, *, is_down: bool) -> None:
    surface, colour = canvas.surface, KEY_COLOURS[key]
    if is_down:
        face = area.inflate(-round(2 * scale), -round(2 * scale)).move(0, round(scale))
        draw_plate(surface, face, face.height, mixed(colour, BLACK, 0.25), bevel=-5 * scale)
    else:
        face = area.move(0, -round(2 * scale))
        draw_shadow(surface, area, area.height, 3 * scale, 0.6)
        draw_plate(surface, face, face.height, colour, bevel=6 * scale, sheen=0.24)
    share = {Key.E: 0.6, Key.UP: 0.46, Key.DOWN: 0.46, Key.START: 0.43}.get(key, 0.47)
    text = {Key.UP: "▲", Key.DOWN: "▼"}.get(key, key.name)
    legend = rendered(text, Font(round(share * area.height), is_bold=True), ink_on(colour))
    blit_centred(surface, legend.subsurface(legend.get_bounding_rect()), face.center)


def _draw_lamp(canvas: Canvas, area: Rect, scale: float, *, is_lit: bool) -> None:
    colour = palette.LAMP_ON if is_lit else palette.LAMP_OFF
    halo = circle(50, colour, 0.5) if is_lit else circle(31, palette.RECESS, 0.5)
    canvas.surface.blit(stamp(halo, area.width), area)
    bulb = Rect(area.center, (0, 0)).inflate((2 * round(5.5 * scale),) * 2)
    draw_plate(canvas.surface, bulb, bulb.width, colour, bevel=4 * scale)


def _draw_name_plate(surface: pygame.Surface, area: Rect, scale: float, title: str) -> None:
    slot = Rect(0, 0, round(5 * scale), round(20 * scale))
    for index in range(_SPEAKER_SLOTS):
        slot.center = area.right - round(38 * scale) - round(11 * scale) * index, area.centery
        draw_plate(surface, slot, slot.width, (20, 23, 29), bevel=-1.5)
    name = rendered("M800", Font(round(27 * scale), is_bold=True), palette.PRINT)
    place = name.get_rect(midleft=(area.left + round(4 * scale), area.centery))
    surface.blit(name, place)
    left, font = place.right + round(13 * scale), Font(round(15 * scale), is_bold=True)
    spaced = " ".join(title.upper()) if len(title) <= 8 else title.upper()
    game = rendered(shortened(spaced, font, slot.left - left), font, palette.ORANGE_PRINT)
    surface.blit(game, game.get_rect(midleft=(left, area.centery)))

"""The banner at the end of a game, its confetti, and the messages that float over everything."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import pygame
from pygame import Rect

from emulator.app.actions import Command
from emulator.app.screen import Banner, Icon
from emulator.drawing import colours
from emulator.drawing.colours import css
from emulator.drawing.pieces import token_svg
from emulator.window import palette
from emulator.window.animation import CONFETTI_MS
from emulator.window.blocks import BlockBuilder
from emulator.window.layers import Layer, layer
from emulator.window.layout import Layout
from emulator.window.widgets.canvas import Canvas, Role, Widget
from emulator.window.widgets.containers import Centred, Column, Flow, Pane, Row, Scroll
from emulator.window.widgets.controls import Picture, Words
from emulator.window.widgets.sprites import draw_shadow

_CONFETTI_COUNT = 110
_CONFETTI_COLOURS = colours.GOLD, colours.ALARM, colours.BETTER, colours.DRAWN, colours.PROMPT
_LONGEST_MESSAGE = 1200
"""In characters."""

# In ems:
LEAST_HEIGHT_FOR_FULL_BANNER = 21
_LEAST_BANNER_WIDTH = 19
_WIDEST_MESSAGE = 44

_CUP = (
    f'<g stroke="{css(colours.BOARD_INK)}" stroke-width="4" stroke-linejoin="round">'
    '<path d="M28 20H10Q8 50 36 54M72 20H90Q92 50 64 54" fill="none" stroke-width="6"/>'
    '<path d="M26 8H74V34Q74 60 55 65V77H68V92H32V77H45V65Q26 60 26 34Z" '
    f'fill="{css(colours.GOLD)}"/></g>'
    '<path d="M50 19L54 30H66L57 37L60 48L50 42L40 48L43 37L34 30H46Z" fill="#fff"/>'
)


def banner_widget(banner: Banner, builder: BlockBuilder, *, is_low: bool = False) -> Widget:
    """The banner: golden and with a cup for a person's win, or else with the winner's stone.

    With `is_low` the buttons stand beside the words, and not under them.
    """
    is_compact = builder.is_compact
    emblem = _CUP if banner.celebrates else token_svg(banner.winner) if banner.winner else None
    title = Words(banner.title, 1.35 if is_compact else 1.7, is_bold=True, grow=1)
    pictures = [Picture(emblem, 1.9 if is_compact else 3)] if emblem else []
    background = palette.CELEBRATION if banner.celebrates else palette.HIGHLIGHT
    closers = [
        Column([builder.button(each, shows_label=False, colour=background)])
        for each in banner.buttons
        if each.icon is Icon.CLOSE
    ]
    others = [each for each in banner.buttons if each.icon is not Icon.CLOSE]
    buttons = Flow([builder.button(each, colour=palette.FIELD) for each in others], fills=True)
    if is_low:
        head = Row([title, Words(banner.score, is_bold=True)])
        words = Centred(Column([head, Words(f"{banner.text} {banner.note}")], gap=0), across=False)
        parts = [*pictures, Scroll(words, "banner", grow=4), replace(buttons, grow=3), *closers]
        return Pane(Row(parts, gap=0.6), (0.6, 0.3), background, radius=0.8)
    lines = [
        Row([Centred(Row([*pictures, title], gap=0.6), grow=1), *closers]),
        Words(banner.text, 1 if is_compact else 1.1, align="centre"),
        Words(banner.score, 1 if is_compact else 1.1, is_bold=True, align="centre"),
        Words(banner.note, 0.92 if is_compact else 1, align="centre"),
        buttons,
    ]
    padding = 0.5 if is_compact else 0.8
    return Pane(Column(lines, gap=0.5 * padding), (padding, padding), background, radius=0.9)


def banner_layer(banner: Banner, builder: BlockBuilder, layout: Layout) -> Layer:
    """The banner over the LCD. It covers neither board nor keys, nor if possible the text line."""
    em, glass, board = layout.em, layout.case.lcd, layout.case.board
    builder = replace(builder, is_compact=glass.height < LEAST_HEIGHT_FOR_FULL_BANNER * em)
    width = max(glass.width - round(em), round(_LEAST_BANNER_WIDTH * em))
    area = Rect(0, 0, width, banner_widget(banner, builder).height(em, width))
    area.center = glass.centerx, glass.top + round(0.43 * glass.height)
    line_top = glass.top + round(0.8 * glass.height)
    area.bottom = min(area.bottom, line_top)
    if glass.left > board.right:
        area.left = max(area.left, board.right)
    area.clamp_ip(Rect((0, 0), layout.size))
    if area.bottom > line_top:  # Half a line of text would look like a fault.
        area.bottom = max(area.bottom, glass.bottom)
    return layer(area.inflate(2 * em, 2 * em), _draw_banner, area, banner, builder)


def message_layer(
    text: str, above: Rect, window: Rect, em: float, *, covers: bool = False
) -> Layer:
    """A message, centred over the foot of the area `above`, or with `covers` over all of it."""
    widget, room = _message_widget(text), window.inflate(-em, -em)
    width = min(widget.width(em), round(_WIDEST_MESSAGE * em), room.width)
    area = Rect(0, 0, width, widget.height(em, width))
    if covers:
        area.size = above.width, max(above.height, widget.height(em, above.width))
    area.midbottom = above.midbottom
    area.clamp_ip(room)
    return layer(area.inflate(2 * em, 2 * em), _draw_message, area, text)


def draw_confetti(canvas: Canvas, elapsed_ms: int) -> None:
    """Draw the confetti as it is so long after a win."""
    surface = canvas.surface
    for colour, corners in _confetti(surface.get_size(), canvas.em, elapsed_ms / CONFETTI_MS):
        pygame.draw.polygon(surface, colour, corners)


def _draw_banner(canvas: Canvas, area: Rect, banner: Banner, builder: BlockBuilder) -> None:
    _draw_floating(canvas, banner_widget(banner, builder), area, None)


def _draw_message(canvas: Canvas, area: Rect, text: str) -> None:
    _draw_floating(canvas, _message_widget(text), area, Command.DISMISS_MESSAGE)


def _message_widget(text: str) -> Widget:
    words = Words(text[:_LONGEST_MESSAGE], 1.05, palette.ON_ACCENT, is_bold=True, align="centre")
    return Pane(Centred(words), (1, 0.6), palette.RECESS, radius=0.7)


def _draw_floating(canvas: Canvas, widget: Widget, area: Rect, action: Command | None) -> None:
    """A widget with a shadow. A click on it does not reach what lies under it."""
    draw_shadow(canvas.surface, area.move(0, canvas.pixels(0.2)), canvas.em, 0.7 * canvas.em, 0.5)
    canvas.add_control(area, action, Role.POINTER_ONLY)
    widget.draw(canvas, area)


def _confetti(
    size: tuple[int, int], em: float, progress: float
) -> Iterator[tuple[colours.Colour, list[pygame.Vector2]]]:
    """Each scrap's colour and corners. As `progress` goes to 1, all fall through the window."""
    chance = Random(1)
    for _ in range(_CONFETTI_COUNT):
        x, head_start, phase = chance.random(), chance.uniform(0.05, 0.9), chance.uniform(0, 7)
        y = progress * (1.05 + head_start) * chance.uniform(1, 1.4) - head_start
        turn = phase + 14 * progress
        centre = pygame.Vector2(x * size[0] + 1.5 * em * math.sin(turn), y * size[1])
        along = pygame.Vector2(0.5 * em, 0).rotate_rad(0.6 * turn)
        across = along.rotate(90) * 0.6 * math.cos(turn)
        corners = [centre + a * along + b * across for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
        yield chance.choice(_CONFETTI_COLOURS), corners

"""Sheets of paper that cover the device, and the help that is written on one."""

import pygame

from emulator.app.captions import rules_in_brief
from emulator.device.view import View
from emulator.window import help_text, palette
from emulator.window.board.diagrams import draw_examples
from emulator.window.canvas import Canvas
from emulator.window.layout import Layout
from emulator.window.lettering import fitted_line, paragraph
from emulator.window.shapes import put, small_slab

_RULES_WIDTH, _RULES_HEIGHT = 505, 350


def draw_paper(surface: pygame.Surface, layout: Layout) -> None:
    surface.blit(small_slab(layout.sheet.size, layout.length(30), palette.PAPER), layout.sheet)


def draw_help(canvas: Canvas, view: View) -> None:
    draw_paper(canvas.surface, canvas.layout)
    for title, x in ((help_text.RULES_TITLE, 76), (help_text.KEYS_TITLE, 620)):
        canvas.write(title, (x, 44, 440, 36), 34, palette.START_KEY)
    _draw_examples(canvas, view, _draw_rules(canvas, view))
    for row, (control, effect) in enumerate(help_text.CONTROLS):
        canvas.write(control, (620, 90 + 23 * row, 118, 23), 21, palette.START_KEY)
        canvas.write(effect, (745, 90 + 23 * row, 320, 23), 21)


def _draw_rules(canvas: Canvas, view: View) -> float:
    """As large as leaves room for the examples. Returns where they end."""
    length = canvas.layout.length
    for size in (22, 21, 20, 19, 18):
        written = [
            paragraph(rule, length(size), palette.INK, length(_RULES_WIDTH))
            for rule in rules_in_brief(view)
        ]
        if sum(each.get_height() + length(9) for each in written) <= length(_RULES_HEIGHT):
            break
    left, top = canvas.layout.spot(76, 92)
    for each in written:
        canvas.surface.blit(each, (left, top))
        top += each.get_height() + length(9)
    return top


def _draw_examples(canvas: Canvas, view: View, top: float) -> None:
    length = canvas.layout.length
    left, bottom = canvas.layout.spot(76, 554)
    top = max(top, bottom - length(170))
    area = pygame.Rect(left, top, length(_RULES_WIDTH), max(1, bottom - top))
    for example, middle, width in draw_examples(canvas.surface, view.rules, area):
        words = fitted_line(example.caption(canvas.language), length(20), palette.TARGET, width)
        put(canvas.surface, words, (middle, bottom + length(16)))

"""Sheets of paper that cover the device, and the help that is written on one."""

import pygame

from emulator.captions import rules_in_brief
from emulator.view import View
from emulator.window import help_text, palette
from emulator.window.board.diagrams import draw_examples
from emulator.window.layout import Layout
from emulator.window.lettering import line, paragraph
from emulator.window.shapes import put, small_slab


def draw_help(surface: pygame.Surface, layout: Layout, view: View) -> None:
    language, length = view.settings.language, layout.length
    draw_paper(surface, layout)
    for title, x in ((help_text.RULES_TITLE, 76), (help_text.KEYS_TITLE, 620)):
        surface.blit(line(title(language), length(34), palette.START_KEY), layout.spot(x, 50))
    left, top = layout.spot(76, 96)
    for rule in rules_in_brief(view):
        text = paragraph(rule, length(22), palette.INK, length(505))
        surface.blit(text, (left, top))
        top += text.get_height() + length(9)
    _draw_examples(surface, layout, view, top)
    for row, (control, effect) in enumerate(help_text.CONTROLS):
        for words, colour, x in ((control, palette.START_KEY, 620), (effect, palette.INK, 745)):
            surface.blit(line(words(language), length(22), colour), layout.spot(x, 98 + 27 * row))


def _draw_examples(surface: pygame.Surface, layout: Layout, view: View, top: float) -> None:
    left, bottom = layout.spot(76, 552)
    top = max(top, bottom - layout.length(170))
    area = pygame.Rect(left, top, layout.length(505), max(1, bottom - top))
    for example, middle in draw_examples(surface, view.rules, area):
        words = line(example.caption(view.settings.language), layout.length(20), palette.TARGET)
        put(surface, words, (middle, bottom + layout.length(16)))


def draw_paper(surface: pygame.Surface, layout: Layout) -> None:
    surface.blit(small_slab(layout.sheet.size, layout.length(30), palette.PAPER), layout.sheet)

"""A sheet: its title and tabs, its blocks, which scroll, and its buttons."""

from dataclasses import replace

import pygame
from pygame import Rect

from emulator.app.screen import Cards, Sheet, Table, TextField
from emulator.window import palette
from emulator.window.blocks import BlockBuilder
from emulator.window.widgets.canvas import Canvas, Role, Widget
from emulator.window.widgets.containers import Centred, Column, Flow, Pane, Row, Scroll
from emulator.window.widgets.controls import Words
from emulator.window.widgets.sprites import draw_shadow

# In ems:
_NARROW, _MEDIUM, _WIDE = 38, 50, 66
_HEIGHT_WITH_TABS, _HEIGHT_WITH_GALLERY = 42, 39
_MARGIN = 0.5

_VEIL_OPACITY = 150
_VEIL_STRIP = 32
"""In pixels. To allocate a veil as large as the window takes longer than to draw it."""


def draw_veil(surface: pygame.Surface) -> None:
    """Darken what a sheet lies over."""
    width, height = surface.get_size()
    veil = pygame.Surface((width, _VEIL_STRIP), depth=32)
    veil.fill(palette.RECESS)
    veil.set_alpha(_VEIL_OPACITY)
    surface.blits([(veil, (0, top)) for top in range(0, height, _VEIL_STRIP)], False)


def draw_sheet(canvas: Canvas, sheet: Sheet, builder: BlockBuilder) -> None:
    """Draw a sheet in the middle of the window."""
    state = canvas.state
    room = canvas.surface.get_rect().inflate((-2 * canvas.pixels(_MARGIN),) * 2)
    padding = 0.7 if builder.is_compact else 1.2
    if state.sheet_size_for != (room.size, canvas.em):
        state.sheet_size_for, state.sheet_size = (room.size, canvas.em), (0, 0)
    least_width, least_height = state.sheet_size
    width = min(room.width, max(least_width, canvas.pixels(_width(sheet))))
    builder = replace(builder, width=width - 2 * canvas.pixels(padding))
    widget = Pane(_content(sheet, builder), (padding, 0.8 * padding), palette.PAPER, radius=1)
    # Buttons should stay under the pointer. So a sheet never shrinks, and tabs share one height.
    height = max(least_height, widget.height(canvas.em, width))
    if sheet.tabs:
        height = canvas.pixels(_HEIGHT_WITH_TABS)
    elif _has_gallery(sheet):
        height = max(height, canvas.pixels(_HEIGHT_WITH_GALLERY))
    state.sheet_size = width, min(room.height, height)
    area = sheet_area(canvas)
    draw_shadow(canvas.surface, area.move(0, canvas.pixels(0.3)), canvas.em, canvas.em, 0.45)
    if state.focus is None and (field := _leading_field(sheet)):
        state.focus = sum(1 for tab in sheet.tabs if tab.action)
        state.focus_label, state.cursor = field.label, len(field.text)
    widget.draw(canvas, area)


def sheet_area(canvas: Canvas) -> Rect:
    """Where the open sheet has been drawn."""
    area = Rect((0, 0), canvas.state.sheet_size)
    area.center = canvas.surface.get_rect().center
    return area


def _content(sheet: Sheet, builder: BlockBuilder) -> Widget:
    em, gap = builder.em, 0.4 if builder.is_compact else 0.7
    title = Words(sheet.title, 1.25 if builder.is_compact else 1.5, is_bold=True, grow=1)
    tabs = Flow([builder.button(each, role=Role.TAB) for each in sheet.tabs])
    head: Widget = Column([replace(title, grow=0), tabs])
    if title.width(em) + tabs.width(em) + em < builder.width:
        head = Row([title, tabs])
    body = Scroll(builder.column(sheet.blocks, gap), sheet.name, grow=1)
    buttons = [Pane(builder.button(each), least_width=6.5) for each in sheet.buttons]
    foot: Widget = Flow(buttons, fills=True)
    if foot.width(em) < builder.width:
        foot = Row([Widget(grow=1), *map(Centred, buttons)])
    return Column([head, body, foot], gap)


def _width(sheet: Sheet) -> int:
    """A sheet's width in ems: wide for a gallery or many columns, and narrow for a form."""
    tables = [block for block in sheet.blocks if isinstance(block, Table)]
    has_wide_table = any(len(table.headings) > 2 for table in tables)
    if has_wide_table or _has_gallery(sheet) or (sheet.tabs and _leading_field(sheet)):
        return _WIDE
    return _MEDIUM if sheet.tabs or tables else _NARROW


def _has_gallery(sheet: Sheet) -> bool:
    """Whether it has cards to choose from."""
    galleries = (block.cards for block in sheet.blocks if isinstance(block, Cards))
    return any(card.action for cards in galleries for card in cards)


def _leading_field(sheet: Sheet) -> TextField | None:
    """The field that a sheet begins with, if any. It gets the focus at once."""
    return next((block for block in sheet.blocks[:1] if isinstance(block, TextField)), None)

"""Turns the screen's blocks and buttons, of which sheets and the panel are made, into widgets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import assert_never

import pygame
from pygame import Rect

from emulator.app.screen import (
    Block,
    BoardStyle,
    Button,
    Buttons,
    Card,
    Cards,
    Checkbox,
    Graph,
    Paragraph,
    Progress,
    Style,
    Table,
    TableRow,
    TextField,
)
from emulator.drawing import colours
from emulator.drawing.colours import Colour
from emulator.drawing.graph import graph
from emulator.drawing.pieces import token_svg
from emulator.window import palette
from emulator.window.board.pieces import svg_of
from emulator.window.board.view import Diagram
from emulator.window.widgets.canvas import Canvas, Role, Widget
from emulator.window.widgets.containers import Centred, Clickable, Column, Flow, Grid, Pane, Row
from emulator.window.widgets.controls import (
    CONTROL_HEIGHT,
    Picture,
    ProgressBar,
    TextInput,
    ToggleSwitch,
    Words,
    push_button,
)
from emulator.window.widgets.sprites import draw_shapes

_LEAST_WIDTH_BESIDE_LABELS = 24
_WIDEST_FIELD = 24


@dataclass(frozen=True)
class BlockBuilder:
    """Makes widgets of blocks and buttons, for an area of this width in pixels."""

    style: BoardStyle
    """For buttons that show a piece."""
    em: float
    width: int
    is_compact: bool = False
    """Height is short, so cards and graphs are made lower."""

    def column(self, blocks: Sequence[Block], gap: float = 0.5) -> Column:
        """The blocks from top to bottom. Where there is room, their labels form a column."""
        labels = [_label(b.label) for b in blocks if isinstance(b, Buttons | TextField)]
        indent = max((each.width(self.em) for each in labels), default=0) / self.em
        if self.width / self.em - indent < _LEAST_WIDTH_BESIDE_LABELS:
            indent = 0
        return Column([self._block(block, indent) for block in blocks], gap)

    def button(
        self,
        button: Button,
        *,
        shows_label: bool = True,
        role: Role = Role.BUTTON,
        colour: Colour = palette.BUTTON,
    ) -> Widget:
        picture = None
        if button.piece:
            picture, shows_label = Picture(svg_of(self.style, button.piece), 2.9), False
            colour = colours.LIGHT_WOOD
        elif button.side:
            picture = Picture(token_svg(button.side), 1.25)
        return push_button(
            button.label,
            button.action,
            is_selected=button.is_selected,
            picture=picture or button.icon,
            shows_label=shows_label,
            role=role,
            colour=colour,
        )

    def _block(self, block: Block, indent: float) -> Widget:
        match block:
            case Paragraph():
                return _paragraph(block)
            case Buttons():
                return self._buttons(block, indent)
            case Checkbox(label, is_on, action):
                row = Row([ToggleSwitch(is_on), Words(label, grow=1)], gap=0.6)
                return Clickable(Pane(row, (0.2, 0), least_height=1.9), action, label)
            case TextField():
                return self._field(block, indent)
            case Table():
                return _table(block)
            case Progress():
                return progress(block)
            case Cards(cards):
                return self._cards(cards)
            case Graph():
                return self._graph(block)
        assert_never(block)

    def _buttons(self, row: Buttons, indent: float) -> Widget:
        parts = [self.button(button) for button in row.buttons]
        parts += [Pane(_note(row.note), padding=(0.3, 0))] if row.note else []
        with_label = Row([_label(row.label), *parts])
        if row.label and not indent and with_label.width(self.em) + self.em <= self.width:
            return with_label
        return _labelled(row.label, Flow(parts, grow=1), indent)

    def _field(self, field: TextField, indent: float) -> Widget:
        """A text field. One with a label holds a few words, and so is not stretched far."""
        widget: Widget = TextInput(field, grow=1)
        if field.label and self.width / self.em - indent > 1.3 * _WIDEST_FIELD:
            widget = Row([Pane(widget, least_width=_WIDEST_FIELD)], grow=1)
        return _labelled(field.label, widget, indent)

    def _graph(self, shown: Graph) -> Widget:
        """A graph above its label, with its scale at the left, where the curve cannot cross it."""
        chart = _Chart(shown, 3.6 if self.is_compact and not shown.scale else 5.6, grow=1)
        values = [
            Words(value, 0.85, palette.FAINT_INK, align="right") for value in shown.scale[::-1]
        ]
        spread = [part for value in values for part in (Widget(grow=1), value)][1:]
        scale = [Column(spread, gap=0)] if values else []
        return Column([Row([*scale, chart]), _note(shown.label)], gap=0.1)

    def _cards(self, cards: Sequence[Card]) -> Widget:
        if not any(card.action or card.is_selected for card in cards):
            ranks = max((card.board.style.board.ranks for card in cards), default=0)
            pitch = 2.3 if self.is_compact else 3
            height = min(pitch * ranks, 9 if self.is_compact else 14)
            return Grid([_example(card, pitch, height) for card in cards], least_width=10)
        if self.is_compact:
            return Grid([_card(card, 3.2) for card in cards], least_width=10)
        if any(card.text for card in cards):
            return Grid([_card(card, 4.6) for card in cards], least_width=13)
        size = 6.2 if self.width > 50 * self.em else 5.6
        return Grid([_card(card, size, is_stacked=True) for card in cards], least_width=8.4)


def progress(shown: Progress) -> Widget:
    """A label, with a bar under it if the share is known."""
    bar = [ProgressBar(shown.share)] if shown.share is not None else []
    return Column([_note(shown.label), *bar], gap=0.15)


def _note(text: str) -> Words:
    return Words(text, 0.92, palette.FAINT_INK)


def _label(text: str) -> Words:
    return Words(text, ink=palette.ACCENT, is_bold=True)


def _labelled(label: str, content: Widget, indent: float) -> Widget:
    """Content with its label: beside its first line if there is an indent, or else above it."""
    if not label:
        return replace(content, grow=0)
    if not indent:
        return Column([_label(label), replace(content, grow=0)], gap=0.15)
    cell = Column([Pane(_label(label), least_height=CONTROL_HEIGHT)])
    return Row([Pane(cell, least_width=indent), content], gap=0.9)


def _paragraph(paragraph: Paragraph) -> Widget:
    text = paragraph.text
    widget: Widget
    match paragraph.style:
        case Style.HEADING:
            widget = Pane(Words(text, 1.15, palette.ACCENT, is_bold=True), padding=(0, 0.1))
        case Style.NOTE:
            widget = _note(text)
        case Style.WARNING:
            widget = Words(text, ink=palette.WARNING, is_bold=True)
        case Style.QUOTE:
            widget = Pane(Words(text, 0.95), (0.55, 0.35), palette.BUTTON)
        case Style.CODE:
            widget = Pane(Words(text, 0.88, has_fixed_pitch=True), (0.55, 0.35), palette.BUTTON)
        case Style.BODY:
            widget = Words(text)
    return Clickable(widget, paragraph.action, text) if paragraph.action else widget


def _table(table: Table) -> Widget:
    """A table. A list to choose from has one line a row; in others the cells wrap."""
    is_list = any(row.action for row in table.rows)

    def cells(texts: Sequence[str], ink: Colour, *, bold: int) -> Row:
        weights = table.widths or (1,) * len(texts)
        return Row(
            [
                Words(text, 1, ink, index < bold, is_one_line=is_list, grow=weight)
                for index, (text, weight) in enumerate(zip(texts, weights, strict=False))
            ],
            gap=0.8,
        )

    def line(index: int, row: TableRow) -> Widget:
        ink = palette.ON_ACCENT if row.is_selected else palette.INK
        stripe = palette.STRIPE if index % 2 == 0 else palette.PAPER
        box = Pane(
            cells(row.cells, ink, bold=int(len(row.cells) > 1)),
            padding=(0.55, 0.2),
            colour=palette.ACCENT if row.is_selected else stripe,
            least_height=CONTROL_HEIGHT if is_list else 0,
        )
        return Clickable(box, row.action, " ".join(row.cells), Role.ROW, row.is_selected)

    headings = cells(table.headings, palette.ACCENT, bold=len(table.headings))
    rows = [line(index, row) for index, row in enumerate(table.rows)]
    return Column([Pane(headings, (0.55, 0)), *rows], gap=0.05)


def _card(card: Card, size: float, *, is_stacked: bool = False) -> Widget:
    """A card to choose, with its title beside its board, or if it is stacked under it."""
    ink = palette.ON_ACCENT if card.is_selected else palette.INK
    title, board = Words(card.title, 1, ink, is_bold=True), Diagram(card.board, (size, size))
    top: Widget = Row([board, replace(title, grow=1)], gap=0.5)
    if is_stacked:
        top = Column([Centred(board), replace(title, align="centre")], gap=0.25)
    face = Pane(
        Column([top, Words(card.text, 0.88, ink)]),
        padding=(0.45, 0.45),
        colour=palette.ACCENT if card.is_selected else palette.BUTTON,
    )
    return Clickable(face, card.action, card.title, Role.CARD, card.is_selected)


def _example(card: Card, pitch: float, height: float) -> Widget:
    """A board with squares of this pitch if they fit the height, over its caption."""
    own_height = min(height, pitch * card.board.style.board.ranks)
    diagram = Pane(Centred(Diagram(card.board, (16, own_height))), least_height=height)
    words = (
        Words(card.title, is_bold=True, align="centre"),
        replace(_note(card.text), align="centre"),
    )
    return Column([diagram, *words], gap=0.2)


@dataclass(eq=False, repr=False)
class _Chart(Widget):
    """A graph that is `ems` high. A click on it goes to the point that is nearest across."""

    graph: Graph
    ems: float

    def height(self, em: float, width: int) -> int:
        return round(self.ems * em)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        shown = self.graph
        if min(area.size) <= 0:
            return
        # Drawn at the origin, so that scrolling finds the same image in the cache.
        sprite = pygame.Surface(area.size)
        margins = [point.margin for point in shown.points]
        draw_shapes(sprite, graph((0, 0, *area.size), shown.points, shown.sides, margins))
        if shown.cursor is not None:
            width = max(2, canvas.pixels(0.13))
            left = min(area.width - width, round(shown.cursor * area.width) - width // 2)
            sprite.fill(colours.PROMPT, (max(0, left), 0, width, area.height))
        pygame.draw.rect(sprite, palette.BORDER, sprite.get_rect(), 1)
        canvas.surface.blit(sprite, area)
        points = sorted((point for point in shown.points if point.action), key=lambda p: p.x)
        edges = [0, *((a.x + b.x) / 2 for a, b in pairwise(points)), 1]
        for point, (start, end) in zip(points, pairwise(edges), strict=False):
            left, right = (area.left + round(edge * area.width) for edge in (start, end))
            if right > left:
                strip = Rect(left, area.top, right - left, area.height)
                canvas.add_control(strip, point.action, Role.POINTER_ONLY)

"""Draws whole boards: the one that is played on, and the small ones on cards."""

from dataclasses import dataclass, replace
from functools import lru_cache

import pygame
from pygame import Rect

from emulator.app.screen import Arrow, BoardStyle, BoardView, Mark
from emulator.drawing import board, colours
from emulator.drawing.geometry import Geometry, fitted, framed
from emulator.drawing.shapes import Label
from emulator.window import palette
from emulator.window.board import marks
from emulator.window.board.motion import Motion
from emulator.window.board.pieces import Drag, draw_pieces, svg_of
from emulator.window.case.layout import CaseLayout
from emulator.window.layers import Layer, layer
from emulator.window.widgets.canvas import Canvas, Widget
from emulator.window.widgets.sprites import (
    blit_centred,
    draw_plate,
    draw_shadow,
    draw_shapes,
    stamp,
)
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece


def geometry_in(case: CaseLayout, view: BoardView) -> Geometry:
    """Where the board's squares lie in the case."""
    return framed(view.style.board, (*case.board,), view.angle, case.board_margin)


def draw_ground(surface: pygame.Surface, case: CaseLayout, view: BoardView) -> None:
    """Draw all of the board that does not change from move to move."""
    recess, radius, geometry = case.board, case.board_radius, geometry_in(case, view)
    look, plate, ink = view.style.look, recess, palette.PRINT
    if geometry.board.is_hexagonal:  # It does not fill the recess, so it gets a wooden plate.
        rim = max(1, round(recess.width * case.board_margin / 4))
        plate, ink = recess.inflate(-2 * rim, -2 * rim), colours.BOARD_INK
        draw_plate(surface, plate, radius - rim, colours.LIGHT_WOOD, bevel=rim / 2, sheen=0.1)
    draw_shapes(surface, board.ground(geometry, look))
    # A thin frame has no room for the letters at the star's tips. Their files have another end.
    labels = board.coordinates(geometry, ink, case.board_margin)
    draw_shapes(surface, (each for each in labels if _has_room(each, plate)))
    if view.names_squares or not board.has_level_ranks(geometry):
        draw_shapes(surface, board.square_names(geometry, look))


def _has_room(label: Label, plate: Rect) -> bool:
    """Whether a label lies on the plate, clear of its edge."""
    return bool(plate.inflate(-0.8 * label.size, -0.8 * label.size).collidepoint(label.centre))


def position_layer(
    case: CaseLayout, view: BoardView, turn: Side | None, motion: Motion | None, drag: Drag | None
) -> Layer:
    """All of the board that changes: pieces, marks, arrows, and the rim for the side to move."""
    # What is not drawn is left out, so that a change in it has nothing painted.
    view = replace(view, draggable=frozenset(), route=())
    rim = turn if len(view.style.sides) > 2 else None
    dragged = drag.square if drag else None
    area = case.board.inflate((2 * max(3, case.board.width // 120),) * 2)
    return layer(area, _draw_in_case, case, view, rim, motion, dragged)


def _draw_in_case(
    canvas: Canvas,
    case: CaseLayout,
    view: BoardView,
    rim: Side | None,
    motion: Motion | None,
    dragged: Square | None,
) -> None:
    geometry = geometry_in(case, view)
    if rim:
        _draw_rim(canvas.surface, case.board, case.board_radius, rim)
    draw_position(canvas.surface, geometry, view, motion, dragged)
    _draw_promotions(canvas, geometry, view)


def draw_position(
    surface: pygame.Surface,
    geometry: Geometry,
    view: BoardView,
    motion: Motion | None = None,
    dragged: Square | None = None,
) -> None:
    """Draw the pieces, marks and arrows."""
    draw_shapes(surface, marks.under_pieces(geometry, view))
    draw_pieces(surface, geometry, view, motion, dragged)
    draw_shapes(surface, board.front(geometry, view.style.look))
    draw_shapes(surface, marks.over_pieces(geometry, view))


def _draw_rim(surface: pygame.Surface, recess: Rect, radius: int, side: Side) -> None:
    """A line round the board in the colour of the side to move."""
    width = max(2, recess.width // 110)
    edge = max(1, width // 4)
    for colour, grown in ((palette.FAINT_PRINT, edge), (colours.SIDES[side], 0)):
        line = recess.inflate(width + 2 * grown, width + 2 * grown)
        pygame.draw.rect(surface, colour, line, width + 2 * grown, radius + width // 2 + grown)


def _draw_promotions(canvas: Canvas, geometry: Geometry, view: BoardView) -> None:
    """The pieces that a move can end with, on a card beside its target."""
    if not (view.promotions and view.lifted):
        return
    surface, pitch = canvas.surface, geometry.pitch
    target, margin = Rect(geometry.box(view.lifted)), pitch // 10
    row = Rect(0, 0, pitch * len(view.promotions), pitch)
    inward = 1 if target.centery < geometry.middle[1] else -1
    row.center = target.centerx, target.centery + inward * (pitch + 2 * margin)
    row.clamp_ip(geometry.field)
    card = row.inflate(2 * margin, 2 * margin)
    draw_shadow(surface, card.move(0, margin), 2 * margin, 2 * margin, 0.7)
    draw_plate(surface, card, 2 * margin, palette.PAPER)
    for index, button in enumerate(view.promotions):
        cell = Rect(row.left + index * pitch, row.top, pitch, pitch)
        if button.is_selected:
            draw_plate(surface, cell, margin, palette.ACCENT)
        if button.piece:
            blit_centred(surface, stamp(svg_of(view.style, button.piece), pitch), cell.center)
        canvas.add_control(cell, button.action, label=button.label)


@dataclass(eq=False, repr=False)
class Diagram(Widget):
    """A small board, as large as fits in a box of this size."""

    view: BoardView
    size: tuple[float, float]

    def width(self, em: float) -> int:
        return round(self.size[0] * em)

    def height(self, em: float, width: int) -> int:
        return round(self.size[1] * em)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        view, size = self.view, (area.width, self.height(canvas.em, area.width))
        if min(size) > 0 and canvas.is_visible(area):
            pieces = tuple(view.pieces.items())
            sprite = _diagram(view.style, pieces, view.angle, view.marks, view.arrows, size)
            blit_centred(canvas.surface, sprite, area.center)


@lru_cache(maxsize=32)
def _diagram(
    style: BoardStyle,
    pieces: tuple[tuple[Square, Piece], ...],
    angle: int,
    shown_marks: tuple[Mark, ...],
    arrows: tuple[Arrow, ...],
    size: tuple[int, int],
) -> pygame.Surface:
    """A small board's picture. Squares are whole pixels, so it is drawn larger and scaled down."""
    scale = min(4, 1 + 100 * style.board.size // (8 * min(size)))
    large = pygame.Surface((scale * size[0], scale * size[1]), pygame.SRCALPHA)
    large.fill((*colours.DARK_WOOD, 0))
    geometry = fitted(style.board, (0, 0, *large.get_size()), angle)
    draw_shapes(large, board.ground(geometry, style.look))
    draw_position(large, geometry, BoardView(style, dict(pieces), angle, shown_marks, arrows))
    return pygame.transform.smoothscale(large, size)

"""Draws whole boards: the one that is played on, and the small ones on cards."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect

from emulator.app.screen import Arrow, BoardStyle, BoardView, Mark
from emulator.drawing import board, colours
from emulator.drawing.geometry import Geometry, fitted
from emulator.window import palette
from emulator.window.board import marks
from emulator.window.board.motion import Motion
from emulator.window.board.pieces import Drag, draw_pieces, svg_of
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


def draw_ground(
    surface: pygame.Surface, recess: Rect, radius: int, geometry: Geometry, view: BoardView
) -> None:
    """All of the board that does not change from move to move."""
    look, ink = view.style.look, palette.PRINT
    if geometry.board.is_hexagonal:  # It does not fill the recess, so it gets a wooden plate.
        rim = max(1, recess.width // 90)
        plate, ink = recess.inflate(-2 * rim, -2 * rim), colours.BOARD_INK
        draw_plate(surface, plate, radius - rim, colours.LIGHT_WOOD, bevel=rim / 2, sheen=0.1)
    draw_shapes(surface, board.ground(geometry, look))
    draw_shapes(surface, board.coordinates(geometry, ink))
    if view.names_squares or not board.has_level_ranks(geometry):
        draw_shapes(surface, board.square_names(geometry, look))


def draw_position(
    surface: pygame.Surface,
    geometry: Geometry,
    view: BoardView,
    motion: Motion | None = None,
    drag: Drag | None = None,
) -> None:
    """The pieces, marks and arrows."""
    draw_shapes(surface, marks.under_pieces(geometry, view))
    draw_pieces(surface, geometry, view, motion, drag)
    draw_shapes(surface, board.front(geometry, view.style.look))
    draw_shapes(surface, marks.over_pieces(geometry, view))


def draw_rim(surface: pygame.Surface, recess: Rect, radius: int, side: Side) -> None:
    """A line round the board in the colour of the side to move."""
    width = max(2, recess.width // 110)
    edge = max(1, width // 4)
    for colour, grown in ((palette.FAINT_PRINT, edge), (colours.SIDES[side], 0)):
        line = recess.inflate(width + 2 * grown, width + 2 * grown)
        pygame.draw.rect(surface, colour, line, width + 2 * grown, radius + width // 2 + grown)


def draw_promotions(canvas: Canvas, geometry: Geometry, view: BoardView) -> None:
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


@dataclass(frozen=True)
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
    """Squares are whole pixels, so a small board is drawn larger and scaled down to fit."""
    scale = 1 + 100 * style.board.size // (8 * min(size))
    scale = min(4, scale)
    large = pygame.Surface((scale * size[0], scale * size[1]), pygame.SRCALPHA)
    large.fill((*colours.DARK_WOOD, 0))
    geometry = fitted(style.board, (0, 0, *large.get_size()), angle)
    draw_shapes(large, board.ground(geometry, style.look))
    draw_position(large, geometry, BoardView(style, dict(pieces), angle, shown_marks, arrows))
    return pygame.transform.smoothscale(large, size)

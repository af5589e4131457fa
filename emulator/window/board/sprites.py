"""Pieces: a game's figures, or glossy stones that may bear their side's symbol from the LCD."""

from functools import lru_cache

import numpy as np
import pygame

from emulator.figures import figure_svg
from emulator.window import palette
from emulator.window.shapes import Spot, disc, from_svg, grid, polygons, put, small_shadow, sprite
from firmware_sim.core.board import Side
from firmware_sim.core.figures import Figure
from firmware_sim.core.position import Piece
from firmware_sim.core.rules import Rules


def _bar(left: float, top: float, right: float, bottom: float) -> list[Spot]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


_SYMBOLS: dict[Side, list[list[Spot]]] = {
    Side.WHITE: [
        _bar(-0.8, -0.8, 0.8, -0.55),
        _bar(-0.8, 0.55, 0.8, 0.8),
        _bar(-0.8, -0.8, -0.55, 0.8),
        _bar(0.55, -0.8, 0.8, 0.8),
    ],
    Side.RED: [_bar(-1, -0.22, 1, 0.22), _bar(-0.22, -1, 0.22, 1)],
    Side.YELLOW: [[(0, -1), (0.95, 0.65), (-0.95, 0.65)]],
    Side.BLACK: [_bar(-0.68, -0.68, 0.68, 0.68)],
    Side.GREEN: [
        [(-0.9, -0.6), (-0.6, -0.9), (0.9, 0.6), (0.6, 0.9)],
        [(0.9, -0.6), (0.6, -0.9), (-0.9, 0.6), (-0.6, 0.9)],
    ],
    Side.PURPLE: [_bar(-0.85, -0.65, 0.85, -0.22), _bar(-0.85, 0.22, 0.85, 0.65)],
}


@lru_cache(maxsize=64)
def stone(side: Side | None, diameter: int, with_symbol: bool = False) -> pygame.Surface:
    radius = diameter / 2
    x, y = (axis / radius for axis in grid((diameter + 2,) * 2))
    distance = np.hypot(x, y)
    height = np.sqrt(np.clip(1 - distance**2, 0, 1))
    lit = -0.32 * x - 0.48 * y + 0.82 * height
    glint = np.exp(-((x + 0.33) ** 2 + (y + 0.45) ** 2) / 0.035)
    light_from_board = np.clip(0.35 * x + 0.6 * y - 0.35, 0, 1)
    lightness = 0.5 * (lit - 0.8) + 0.55 * glint + 0.4 * light_from_board
    colour = palette.SIDE_COLOURS[side]
    ball = sprite(colour, (1 - distance) * radius + 0.5, lightness)
    if with_symbol and side:
        ink = palette.mixed(colour, palette.legible_on(colour), 0.85)
        put(ball, polygons(0.48 * diameter, ink, _SYMBOLS[side]), (radius + 1,) * 2)
    return ball


@lru_cache(maxsize=64)
def token(side: Side, diameter: int) -> pygame.Surface:
    """A side's colour, with a rim that shows on any ground."""
    rimmed = disc(diameter + 2, palette.FAINT_INK).copy()
    put(
        rimmed,
        stone(side, diameter, side not in (Side.WHITE, Side.BLACK)),
        rimmed.get_rect().center,
    )
    return rimmed


@lru_cache(maxsize=128)
def _figure(figure: Figure, side: Side | None, size: int) -> pygame.Surface:
    return from_svg((size, size), figure_svg(figure, side), view_box=(100, 100))


@lru_cache(maxsize=64)
def _silhouette(figure: Figure, size: int) -> pygame.Surface:
    shade = _figure(figure, None, max(1, size // 4)).copy()
    shade.fill((0, 0, 0, 80), special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(shade, (size, size))


def picture_of(rules: Rules, piece: Piece, pitch: int) -> pygame.Surface:
    """As large as it is on a square of this size."""
    if figure := rules.look.figures.get(piece):
        return _figure(figure, piece.side, pitch)
    with_symbol = rules.board.size > 8
    return stone(piece.side, max(2, round(pitch * (0.82 if with_symbol else 0.76))), with_symbol)


def draw_piece(
    surface: pygame.Surface, rules: Rules, piece: Piece, at: Spot, pitch: int, lift: float = 0
) -> None:
    """`lift` runs from 0, on the board, to 1, in the hand."""
    if figure := rules.look.figures.get(piece):
        shade, drop = _silhouette(figure, pitch), pitch * 0.03 * (1 + lift)
    else:
        size = picture_of(rules, piece, pitch).get_width() - 2
        shade, drop = small_shadow((size, size), size, pitch * 0.09, 0.5), pitch * 0.06 * (1 + lift)
    put(surface, shade, (at[0] + drop / 2, at[1] + drop))
    raised = picture_of(rules, piece, round(pitch * (1 + 0.1 * min(lift, 1))))
    put(surface, raised, (at[0], at[1] - pitch * 0.07 * lift))

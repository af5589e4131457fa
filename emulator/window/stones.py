"""Glossy stones. On the larger boards each bears its side's symbol from the LCD."""

from functools import lru_cache

import numpy as np
import pygame

from emulator.view import Side
from emulator.window import palette
from emulator.window.shapes import Spot, grid, polygons, put, small_shadow, sprite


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
def _stone(side: Side, diameter: int, with_symbol: bool) -> pygame.Surface:
    radius = diameter / 2
    x, y = (axis / radius for axis in grid((diameter + 2,) * 2))
    distance = np.hypot(x, y)
    height = np.sqrt(np.clip(1 - distance**2, 0, 1))
    lit = -0.32 * x - 0.48 * y + 0.82 * height
    glint = np.exp(-((x + 0.33) ** 2 + (y + 0.45) ** 2) / 0.035)
    light_from_board = np.clip(0.35 * x + 0.6 * y - 0.35, 0, 1)
    lightness = 0.5 * (lit - 0.8) + 0.55 * glint + 0.4 * light_from_board
    colour = palette.STONES[side]
    stone = sprite(colour, (1 - distance) * radius + 0.5, lightness)
    if with_symbol:
        ink = palette.mixed(colour, palette.legible_on(colour), 0.85)
        put(stone, polygons(0.48 * diameter, ink, _SYMBOLS[side]), (radius + 1,) * 2)
    return stone


def draw_stone(
    surface: pygame.Surface, side: Side, at: Spot, pitch: int, with_symbol: bool, lift: float = 0
) -> None:
    """`lift` runs from 0, on the board, to 1, in the hand."""
    resting = max(2, round(pitch * (0.82 if with_symbol else 0.76)))
    shade = small_shadow((resting, resting), resting, pitch * 0.09, 0.5)
    put(surface, shade, (at[0] + pitch * 0.03 * (1 + lift), at[1] + pitch * 0.06 * (1 + lift)))
    stone = _stone(side, round(resting * (1 + 0.1 * lift)), with_symbol)
    put(surface, stone, (at[0], at[1] - pitch * 0.07 * lift))

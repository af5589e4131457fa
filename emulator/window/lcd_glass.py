"""The LCD's dots behind their glass."""

from itertools import compress

import pygame

from emulator.device.lcd import Dots
from emulator.window import palette
from emulator.window.layout import Layout
from emulator.window.shapes import put, slab

_NATURAL_DOT = 4


def draw_glass(surface: pygame.Surface, layout: Layout, dots: Dots) -> None:
    matrix = _matrix(layout, dots)
    size = matrix.inflate(layout.length(20), layout.length(14)).size
    glass = slab(size, layout.length(8), palette.GLASS, -layout.length(7), sheen=-0.1)
    put(surface, glass, matrix.center)
    unlit = _dot(matrix.width // len(dots[0]), opacity=0.055)
    _stamp(surface, matrix, tuple((True,) * len(row) for row in dots), unlit)


def draw_dots(surface: pygame.Surface, layout: Layout, dots: Dots, contrast: int) -> None:
    matrix = _matrix(layout, dots)
    pitch = matrix.width // len(dots[0])
    if pitch > 2:  # The crystal floats above the reflector, and casts a shadow on it.
        _stamp(surface, matrix.move(pitch // 3, pitch // 2), dots, _dot(pitch, opacity=0.12))
    _stamp(surface, matrix, dots, _dot(pitch, opacity=min(1, 0.36 + 0.085 * contrast)))


def _matrix(layout: Layout, dots: Dots) -> pygame.Rect:
    """Every dot is the same whole number of pixels."""
    pitch = max(1, int(_NATURAL_DOT * layout.scale + 0.1))
    matrix = pygame.Rect(0, 0, pitch * len(dots[0]), pitch * len(dots))
    matrix.center = layout.bezel.center
    return matrix


def _dot(pitch: int, opacity: float) -> pygame.Surface:
    dot = pygame.Surface((pitch, pitch), pygame.SRCALPHA)
    dot.fill((*palette.CRYSTAL, round(255 * opacity * (0.45 if pitch < 6 else 0))))
    solid = pitch - max(1, pitch // 7) if pitch > 2 else pitch
    dot.fill((*palette.CRYSTAL, round(255 * opacity)), (0, 0, solid, solid))
    return dot


def _stamp(surface: pygame.Surface, matrix: pygame.Rect, dots: Dots, dot: pygame.Surface) -> None:
    pitch = dot.get_width()
    columns = range(matrix.left, matrix.right, pitch)
    for row, y in zip(dots, range(matrix.top, matrix.bottom, pitch), strict=True):
        surface.blits([(dot, (x, y)) for x in compress(columns, row)], False)

"""The LCD's dots behind their glass: all of them, or beside a large board only the text line."""

from collections.abc import Iterator
from itertools import compress
from typing import TypeAlias

import numpy as np
import pygame
from pygame import Rect

from emulator.app.screen import LcdView
from emulator.window import palette
from emulator.window.case.layout import CaseLayout
from emulator.window.layers import Layer, layer
from emulator.window.widgets.canvas import Canvas
from emulator.window.widgets.sprites import draw_plate

_Dots: TypeAlias = tuple[tuple[bool, ...], ...]

TEXT_LINE_ROWS = 10
"""The last rows of dots."""
_LEAST_PITCH_WITH_GAPS = 3


def matrix_area(case: CaseLayout, columns: int, rows: int) -> Rect:
    """Where so many dots lie. Each is a whole number of pixels, unless that wastes much room."""
    room = _glass(case)
    pitch = max(1, min(room.width / (columns + 1), room.height / (rows + 1)))
    if pitch >= _LEAST_PITCH_WITH_GAPS or int(pitch) / pitch > 0.85:
        pitch = int(pitch)
    matrix = Rect(0, 0, round(pitch * columns), round(pitch * rows))
    matrix.center = room.center
    return matrix


def draw_glass(surface: pygame.Surface, case: CaseLayout, lcd: LcdView) -> None:
    """The bezel and the glass, in which the unlit dots can just be seen."""
    scale, dots = case.scale, _shown(case, lcd)
    radius = (18 if case.is_whole else 11) * scale
    draw_plate(surface, case.lcd, radius, palette.RECESS, bevel=-5 * scale)
    draw_plate(surface, _glass(case), 8 * scale, palette.GLASS, bevel=-7 * scale, sheen=-0.1)
    matrix = matrix_area(case, len(dots[0]), len(dots))
    if (pitch := matrix.height // len(dots)) >= _LEAST_PITCH_WITH_GAPS:
        row = pygame.Surface((matrix.width, pitch), pygame.SRCALPHA)
        _draw_matrix(row, row.get_rect(), ((True,) * len(dots[0]),), _dot(pitch, opacity=0.055))
        tops = range(matrix.top, matrix.bottom, pitch)
        surface.blits([(row, (matrix.left, top)) for top in tops], False)


def dot_layers(case: CaseLayout, lcd: LcdView) -> Iterator[Layer]:
    """The dark dots: the small board and the text line apart, since often only one changes."""
    dots, opacity = _shown(case, lcd), min(1, 0.36 + 0.085 * lcd.contrast)
    matrix = matrix_area(case, len(dots[0]), len(dots))
    if (pitch := matrix.height // len(dots)) < _LEAST_PITCH_WITH_GAPS:
        yield layer(matrix, _draw_without_gaps, matrix, dots, opacity)
        return
    top = matrix.top
    for rows in filter(None, (dots[:-TEXT_LINE_ROWS], dots[-TEXT_LINE_ROWS:])):
        part = Rect(matrix.left, top, matrix.width, pitch * len(rows))
        yield layer(part.union(_shadow_of(part, pitch)), _draw_with_gaps, part, rows, opacity)
        top = part.bottom


def _draw_with_gaps(canvas: Canvas, matrix: Rect, dots: _Dots, opacity: float) -> None:
    pitch = matrix.height // len(dots)
    _draw_matrix(canvas.surface, _shadow_of(matrix, pitch), dots, _dot(pitch, opacity=0.12))
    _draw_matrix(canvas.surface, matrix, dots, _dot(pitch, opacity))


def _draw_without_gaps(canvas: Canvas, matrix: Rect, dots: _Dots, opacity: float) -> None:
    small = pygame.Surface((len(dots[0]), len(dots)), pygame.SRCALPHA)
    small.fill((*palette.CRYSTAL, 0))
    pygame.surfarray.pixels_alpha(small)[:] = np.transpose(dots) * round(255 * opacity)
    sharp = pygame.transform.scale_by(small, 4)
    canvas.surface.blit(pygame.transform.smoothscale(sharp, matrix.size), matrix)


def _shadow_of(matrix: Rect, pitch: int) -> Rect:
    """Where the dots' shadow falls. The crystal floats above the reflector."""
    return matrix.move(pitch // 3, pitch // 2)


def _shown(case: CaseLayout, lcd: LcdView) -> _Dots:
    return lcd.dots if case.is_whole else lcd.dots[-TEXT_LINE_ROWS:]


def _glass(case: CaseLayout) -> Rect:
    bezel = 2 * round((10 if case.is_whole else 4) * case.scale)
    return case.lcd.inflate(-bezel, -bezel)


def _dot(pitch: int, opacity: float) -> pygame.Surface:
    """A dot with its gaps. Those of a small one are half dark, or they would take too much."""
    dot = pygame.Surface((pitch, pitch), pygame.SRCALPHA)
    dot.fill((*palette.CRYSTAL, round(255 * opacity * (0.45 if pitch < 6 else 0))))
    solid = pitch - max(1, pitch // 7)
    dot.fill((*palette.CRYSTAL, round(255 * opacity)), (0, 0, solid, solid))
    return dot


def _draw_matrix(surface: pygame.Surface, matrix: Rect, dots: _Dots, dot: pygame.Surface) -> None:
    pitch, clip = dot.get_width(), surface.get_clip()
    columns = range(matrix.left, matrix.right, pitch)
    for row, y in zip(dots, range(matrix.top, matrix.bottom, pitch), strict=True):
        if clip.top - pitch < y < clip.bottom:
            surface.blits([(dot, (x, y)) for x in compress(columns, row)], False)

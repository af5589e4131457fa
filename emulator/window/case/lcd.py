"""The LCD's dots behind their glass: all of them, or beside a large board only the text line."""

from itertools import compress
from typing import TypeAlias

import numpy as np
import pygame
from pygame import Rect

from emulator.app.screen import LcdView
from emulator.window import palette
from emulator.window.case.layout import CaseLayout
from emulator.window.widgets.sprites import draw_plate

Dots: TypeAlias = tuple[tuple[bool, ...], ...]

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


def draw_dots(surface: pygame.Surface, case: CaseLayout, lcd: LcdView) -> None:
    dots, opacity = _shown(case, lcd), min(1, 0.36 + 0.085 * lcd.contrast)
    matrix = matrix_area(case, len(dots[0]), len(dots))
    if (pitch := matrix.height // len(dots)) < _LEAST_PITCH_WITH_GAPS:
        surface.blit(_scaled(dots, opacity, matrix.size), matrix)
        return
    # The crystal floats above the reflector, and casts a shadow on it.
    _draw_matrix(surface, matrix.move(pitch // 3, pitch // 2), dots, _dot(pitch, opacity=0.12))
    _draw_matrix(surface, matrix, dots, _dot(pitch, opacity))


def _scaled(dots: Dots, opacity: float, size: tuple[int, int]) -> pygame.Surface:
    """Dots without gaps, at any size."""
    small = pygame.Surface((len(dots[0]), len(dots)), pygame.SRCALPHA)
    small.fill((*palette.CRYSTAL, 0))
    pygame.surfarray.pixels_alpha(small)[:] = np.transpose(dots) * round(255 * opacity)
    return pygame.transform.smoothscale(pygame.transform.scale_by(small, 4), size)


def _shown(case: CaseLayout, lcd: LcdView) -> Dots:
    return lcd.dots if case.is_whole else lcd.dots[-TEXT_LINE_ROWS:]


def _glass(case: CaseLayout) -> Rect:
    bezel = 2 * round((10 if case.is_whole else 4) * case.scale)
    return case.lcd.inflate(-bezel, -bezel)


def _dot(pitch: int, opacity: float) -> pygame.Surface:
    """A gap as wide as a pixel would take too much from a small dot, so there it is half dark."""
    dot = pygame.Surface((pitch, pitch), pygame.SRCALPHA)
    dot.fill((*palette.CRYSTAL, round(255 * opacity * (0.45 if pitch < 6 else 0))))
    solid = pitch - max(1, pitch // 7)
    dot.fill((*palette.CRYSTAL, round(255 * opacity)), (0, 0, solid, solid))
    return dot


def _draw_matrix(surface: pygame.Surface, matrix: Rect, dots: Dots, dot: pygame.Surface) -> None:
    pitch = dot.get_width()
    columns = range(matrix.left, matrix.right, pitch)
    for row, y in zip(dots, range(matrix.top, matrix.bottom, pitch), strict=True):
        surface.blits([(dot, (x, y)) for x in compress(columns, row)], False)

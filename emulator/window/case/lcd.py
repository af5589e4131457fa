"""The LCD's dots behind their glass: all of them, or beside a large board only the text line."""

from itertools import compress
from typing import TypeAlias

import pygame
from pygame import Rect

from emulator.app.screen import LcdView
from emulator.window import palette
from emulator.window.case.layout import CaseLayout
from emulator.window.widgets.sprites import draw_plate

Dots: TypeAlias = tuple[tuple[bool, ...], ...]

TEXT_LINE_ROWS = 10
"""The last rows of dots."""


def matrix_area(case: CaseLayout, columns: int, rows: int) -> Rect:
    """Where so many dots lie. Every dot is the same whole number of pixels."""
    room = _glass(case)
    pitch = max(1, min(room.width // (columns + 1), room.height // (rows + 1)))
    matrix = Rect(0, 0, pitch * columns, pitch * rows)
    matrix.center = room.center
    return matrix


def draw_glass(surface: pygame.Surface, case: CaseLayout, lcd: LcdView) -> None:
    """The bezel and the glass, in which the unlit dots can just be seen."""
    scale, dots = case.scale, _shown(case, lcd)
    radius = (18 if case.is_whole else 11) * scale
    draw_plate(surface, case.lcd, radius, palette.RECESS, bevel=-5 * scale)
    draw_plate(surface, _glass(case), 8 * scale, palette.GLASS, bevel=-7 * scale, sheen=-0.1)
    matrix = matrix_area(case, len(dots[0]), len(dots))
    pitch = matrix.height // len(dots)
    row = pygame.Surface((matrix.width, pitch), pygame.SRCALPHA)
    _draw_matrix(row, row.get_rect(), ((True,) * len(dots[0]),), _dot(pitch, opacity=0.055))
    surface.blits([(row, (matrix.left, y)) for y in range(matrix.top, matrix.bottom, pitch)], False)


def draw_dots(surface: pygame.Surface, case: CaseLayout, lcd: LcdView) -> None:
    dots = _shown(case, lcd)
    matrix = matrix_area(case, len(dots[0]), len(dots))
    pitch = matrix.height // len(dots)
    if pitch > 2:  # The crystal floats above the reflector, and casts a shadow on it.
        _draw_matrix(surface, matrix.move(pitch // 3, pitch // 2), dots, _dot(pitch, opacity=0.12))
    _draw_matrix(surface, matrix, dots, _dot(pitch, opacity=min(1, 0.36 + 0.085 * lcd.contrast)))


def _shown(case: CaseLayout, lcd: LcdView) -> Dots:
    return lcd.dots if case.is_whole else lcd.dots[-TEXT_LINE_ROWS:]


def _glass(case: CaseLayout) -> Rect:
    bezel = 2 * round((10 if case.is_whole else 4) * case.scale)
    return case.lcd.inflate(-bezel, -bezel)


def _dot(pitch: int, opacity: float) -> pygame.Surface:
    """A gap as wide as a pixel would take too much from a small dot, so there it is half dark."""
    dot = pygame.Surface((pitch, pitch), pygame.SRCALPHA)
    dot.fill((*palette.CRYSTAL, round(255 * opacity * (0.45 if pitch < 6 else 0))))
    solid = pitch - max(1, pitch // 7) if pitch > 2 else pitch
    dot.fill((*palette.CRYSTAL, round(255 * opacity)), (0, 0, solid, solid))
    return dot


def _draw_matrix(surface: pygame.Surface, matrix: Rect, dots: Dots, dot: pygame.Surface) -> None:
    pitch = dot.get_width()
    columns = range(matrix.left, matrix.right, pitch)
    for row, y in zip(dots, range(matrix.top, matrix.bottom, pitch), strict=True):
        surface.blits([(dot, (x, y)) for x in compress(columns, row)], False)

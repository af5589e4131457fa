"""A board as it is printed: squares, lanes or holes, and the sides' colours on them."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame

from emulator.window import palette
from emulator.window.board.geometry import Squares
from emulator.window.shapes import disc, grid, put, small_slab, sprite
from firmware_sim.core.board import Side, Square
from firmware_sim.core.look import Ground, Look

_CHEQUERS = {
    Ground.WOOD: (palette.DARK_SQUARE, palette.LIGHT_SQUARE),
    Ground.CHEQUERED: ((176, 132, 92), (236, 217, 181)),
}
_FELT, _FELT_LINE = (38, 128, 84), (18, 74, 48)
_FRAME, _BEHIND_FRAME = (38, 96, 190), (150, 178, 206)
_HOLE = 0.78


def draw_ground(surface: pygame.Surface, squares: Squares, look: Look) -> None:
    owners = look.goals or look.homes
    if squares.board.is_hexagonal:
        _draw_holes(surface, squares, owners)
    elif look.ground in _CHEQUERS:
        _draw_chequers(surface, squares, owners, *_CHEQUERS[look.ground])
    elif look.ground is Ground.FELT:
        _draw_felt(surface, squares)
    elif look.ground is Ground.COLUMNS:
        _draw_lanes(surface, squares)
    else:
        surface.fill(_BEHIND_FRAME, squares.field)


def draw_front(surface: pygame.Surface, squares: Squares, look: Look) -> None:
    """What stands before the pieces."""
    if look.ground is Ground.FRAME:
        cell = _frame_cell(squares.pitch)
        surface.blits([(cell, squares.rect(square)) for square in squares.board.points], False)


def _tinted(colour: palette.Colour, owner: Side | None, share: float) -> palette.Colour:
    return palette.mixed(colour, palette.SIDE_COLOURS[owner], share) if owner else colour


def _draw_chequers(
    surface: pygame.Surface, squares: Squares, owners: Mapping[Square, Side], *two: palette.Colour
) -> None:
    for square, (file, rank) in squares.board.points.items():
        colour = _tinted(two[(file + rank) % 2], owners.get(square), 0.42)
        surface.fill(colour, squares.rect(square))
    width = 2 * max(1, round(squares.field.width / 720))
    for square in owners:
        for neighbour in set(squares.board.neighbours[square]) - owners.keys():
            grown = (squares.rect(each).inflate(width, width) for each in (square, neighbour))
            surface.fill(palette.BOARD_INK, pygame.Rect.clip(*grown).clip(squares.field))


def _draw_felt(surface: pygame.Surface, squares: Squares) -> None:
    surface.fill(_FELT, squares.field)
    for square in squares.board.points:
        pygame.draw.rect(surface, _FELT_LINE, squares.rect(square), max(1, squares.pitch // 60))


def _draw_lanes(surface: pygame.Surface, squares: Squares) -> None:
    field, pitch = squares.field, squares.pitch
    surface.fill(palette.DARK_SQUARE, field)
    size = max(1, round(pitch * 0.88)), max(1, round(field.height - pitch * 0.08))
    lane = small_slab(size, pitch, (226, 203, 161), -pitch * 0.09)
    for square in squares.board.rows[0]:
        put(surface, lane, (squares.centre(square)[0], field.centery))
    for square in squares.board.points:
        put(surface, disc(pitch * 0.09, palette.BOARD_INK, 0.3), squares.centre(square))


def _draw_holes(surface: pygame.Surface, squares: Squares, owners: Mapping[Square, Side]) -> None:
    pitch = squares.pitch
    for square in sorted(squares.board.points, key=owners.__contains__):
        ground = _tinted(palette.DARK_SQUARE, owners.get(square), 0.55)
        put(surface, disc(pitch * 1.2, ground), squares.centre(square))
    for square in squares.board.points:
        colour = _tinted((232, 211, 172), owners.get(square), 0.2)
        size = (max(1, round(pitch * 0.8)),) * 2
        put(surface, small_slab(size, pitch, colour, -pitch * 0.08), squares.centre(square))


@lru_cache(maxsize=8)
def _frame_cell(pitch: int) -> pygame.Surface:
    x, y = grid((pitch, pitch))
    distance = np.hypot(x, y)
    beyond = distance - pitch * _HOLE / 2
    rim = np.clip(1 - beyond / (pitch * 0.08), 0, 1)
    return sprite(_FRAME, beyond + 0.5, 0.4 * rim * (0.45 * x + 0.9 * y) / (distance + 1))

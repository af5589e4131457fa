"""The big board as it is printed: squares or holes, homes and coordinates."""

from collections.abc import Mapping
from itertools import groupby

import pygame

from emulator.view import Side, Square
from emulator.window import palette
from emulator.window.layout import Squares
from emulator.window.lettering import label
from emulator.window.shapes import disc, put, slab, small_slab


def draw_field(surface: pygame.Surface, squares: Squares, owners: Mapping[Square, Side]) -> None:
    (_draw_star if squares.board.is_hexagonal else _draw_squares)(surface, squares, owners)


def _tinted(colour: palette.Colour, owner: Side | None, share: float) -> palette.Colour:
    return palette.mixed(colour, palette.STONES[owner], share) if owner else colour


def _draw_squares(surface: pygame.Surface, squares: Squares, owners: Mapping[Square, Side]) -> None:
    board, length, field = squares.board, squares.layout.length, squares.field
    surface.fill(palette.BOARD_INK, field.inflate(2 * length(1), 2 * length(1)))
    for square, (file, rank) in board.points.items():
        colour = palette.LIGHT_SQUARE if (file + rank) % 2 else palette.DARK_SQUARE
        surface.fill(_tinted(colour, owners.get(square), 0.42), _rect(squares, square))
    for square in owners:
        _draw_home_border(surface, squares, square, owners)
    size, margin = length(21 if board.size == 8 else 19), length(13)
    for square in board.rows[0]:
        file_name = label(square[0], size, palette.PRINT)
        for y in (field.top - margin, field.bottom + margin):
            put(surface, file_name, (squares.centre(square)[0], y))
    for square, *_ in board.rows:
        rank_name = label(square[1:], size, palette.PRINT)
        for x in (field.left - margin, field.right + margin):
            put(surface, rank_name, (x, squares.centre(square)[1]))


def _rect(squares: Squares, square: Square) -> pygame.Rect:
    x, y = squares.centre(square)
    pitch = squares.pitch
    return pygame.Rect(int(x - pitch / 2 + 0.5), int(y - pitch / 2 + 0.5), pitch, pitch)


def _draw_home_border(
    surface: pygame.Surface, squares: Squares, square: Square, owners: Mapping[Square, Side]
) -> None:
    width = 2 * squares.layout.length(0.7)
    for neighbour in set(squares.board.neighbours[square]) - owners.keys():
        grown = (_rect(squares, each).inflate(width, width) for each in (square, neighbour))
        surface.fill(palette.BOARD_INK, pygame.Rect.clip(*grown))


def _draw_star(surface: pygame.Surface, squares: Squares, owners: Mapping[Square, Side]) -> None:
    layout, pitch = squares.layout, squares.pitch
    plate = layout.board.inflate(-layout.length(12), -layout.length(12))
    wood = slab(plate.size, layout.length(19), palette.LIGHT_SQUARE, layout.length(3), sheen=0.1)
    put(surface, wood, plate.center)
    for square in sorted(squares.board.points, key=owners.__contains__):
        ground = _tinted(palette.DARK_SQUARE, owners.get(square), 0.55)
        put(surface, disc(pitch * 1.2, ground), squares.centre(square))
    for square in squares.board.points:
        colour = _tinted((232, 211, 172), owners.get(square), 0.16)
        size = (max(1, round(pitch * 0.8)),) * 2
        put(surface, small_slab(size, pitch, colour, -pitch * 0.08), squares.centre(square))
        put(surface, label(square, layout.length(16), palette.BOARD_INK), squares.centre(square))
    _draw_star_coordinates(surface, squares, plate)


def _draw_star_coordinates(surface: pygame.Surface, squares: Squares, plate: pygame.Rect) -> None:
    """For the holes that stones cover: ranks at the sides, files at both ends of their slant."""
    length, points = squares.layout.length, squares.board.points
    for square, *_ in squares.board.rows:
        rank_name = label(square[1:], length(19), palette.BOARD_INK)
        for edge in (plate.left + length(19), plate.right - length(19)):
            put(surface, rank_name, (edge, squares.centre(square)[1]))
    for letter, file in groupby(sorted(points, key=points.__getitem__), lambda square: square[0]):
        centres = sorted(map(squares.centre, file))
        for (x, y), outward in ((centres[0], -0.84), (centres[-1], 0.84)):
            spot = x + outward * squares.pitch * 0.5, y - outward * squares.pitch * 0.866
            put(surface, label(letter, length(19), palette.BOARD_INK), spot)

"""The names of the big board's files, ranks and holes."""

import pygame

from emulator.window import palette
from emulator.window.board.geometry import Squares
from emulator.window.layout import Layout
from emulator.window.lettering import label
from emulator.window.shapes import put
from firmware_sim.core.look import Look


def draw_coordinates(
    surface: pygame.Surface, layout: Layout, squares: Squares, look: Look, with_marks: bool
) -> None:
    board, length = squares.board, layout.length
    if not board.is_hexagonal:
        size, reach = length(21 if board.size <= 8 else 19), 0.5 + length(13) / squares.pitch
        for way in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            _name_ends(surface, squares, way, reach, size, palette.PRINT)
        for square, name in look.square_names.items() if with_marks else ():
            corner = squares.rect(square).move(length(2), length(2))
            surface.blit(label(name, length(15), palette.PAPER), corner)
        return
    has_level_ranks = squares.angle % 180 == 0
    for square in board.points if with_marks or not has_level_ranks else ():
        put(surface, label(square, length(16), palette.BOARD_INK), squares.centre(square))
    for way in ((0, -1), (0, 1)):
        _name_ends(surface, squares, way, 0.84, length(19), palette.BOARD_INK)
    for square, *_ in board.rows if has_level_ranks else ():
        rank_name = label(square[1:], length(19), palette.BOARD_INK)
        for edge in (layout.board.left + length(25), layout.board.right - length(25)):
            put(surface, rank_name, (edge, squares.centre(square)[1]))


def _name_ends(
    surface: pygame.Surface,
    squares: Squares,
    way: tuple[int, int],
    reach: float,
    size: int,
    ink: palette.Colour,
) -> None:
    """Each file or rank, where it leaves the board in this direction."""
    points, (right, up) = set(squares.board.points.values()), way
    for square, (file, rank) in squares.board.points.items():
        if (file + right, rank + up) not in points:
            spot = squares.way(right, up) * reach + squares.centre(square)
            put(surface, label(square[0] if up else square[1:], size, ink), tuple(spot))

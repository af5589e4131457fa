"""What changes on the big board: the stones, and the marks that guide the player."""

import math

import pygame

from emulator.view import Path, Square, View
from emulator.window import palette
from emulator.window.layout import Squares
from emulator.window.shapes import Spot, disc, draw_dotted, put, ring
from emulator.window.state import Flight, WindowState
from emulator.window.stones import draw_stone


def draw_marks(surface: pygame.Surface, squares: Squares, view: View) -> None:
    scene = view.scene
    if view.is_entering and not scene.path and not scene.route and view.last_move:
        _draw_trail(surface, squares, view.last_move.path, palette.BOARD_INK, 0.4)
    if view.is_entering and scene.path:
        _draw_trail(surface, squares, scene.path, palette.TARGET, 0.8)
        for square in {move.target for move in view.moves} | view.next_landings:
            _draw_target(surface, squares, square, filled=square in view.next_landings)
    colour = palette.PROMPT if scene.prompted else palette.TARGET
    _draw_trail(surface, squares, scene.route_ahead, colour, 0.9)
    if scene.prompted:
        _draw_halo(surface, squares, scene.prompted, palette.PROMPT)
    elif scene.route:
        for square in (scene.route[0], scene.route[-1]):
            _draw_halo(surface, squares, square, palette.TARGET)


def draw_stones(surface: pygame.Surface, squares: Squares, view: View, state: WindowState) -> None:
    stones = view.scene.pieces
    held = view.scene.path[-1:]
    for square in held if not view.scene.prompted else ():
        _draw_halo(surface, squares, square, palette.TARGET)
    # Until the board is next serviced, its notice may be about the game before this one.
    for square in (square for square in view.notice.squares if square in view.board):
        _draw_halo(surface, squares, square, palette.ALARM)
    raised = {square: (squares.centre(square), 1.0) for square in held}
    if state.flight:
        raised[state.flight.path[-1]] = _in_flight(squares, state.flight)
    if state.drag:
        raised[state.drag.square] = state.drag.pointer, 1.0
    resting = {square: (squares.centre(square), 0.0) for square in stones if square not in raised}
    for square, (spot, lift) in (resting | raised).items():
        if square in stones:
            draw_stone(
                surface,
                stones[square].side or view.position.turn,
                spot,
                squares.pitch,
                view.board.size > 8,
                lift,
            )


def _in_flight(squares: Squares, flight: Flight) -> tuple[Spot, float]:
    hop, share = divmod(flight.hops_flown, 1)
    start, end = (squares.centre(square) for square in flight.path[int(hop) :][:2])
    x, y = pygame.Vector2(start).lerp(end, share * share * (3 - 2 * share))
    return (x, y), 2 * math.sin(math.pi * share)


def _draw_target(surface: pygame.Surface, squares: Squares, square: Square, filled: bool) -> None:
    """Filled where the next press can go, hollow where further jumps lead."""
    # The star's holes have their names in them, which a mark must not hide.
    share, opacity = (0.88, 0.38) if squares.board.is_hexagonal else (0.36, 1)
    diameter, centre = squares.pitch * share, squares.centre(square)
    put(surface, ring(diameter * 1.12, squares.pitch * 0.11, palette.PAPER, 0.55), centre)
    put(surface, ring(diameter, squares.pitch * 0.075, palette.TARGET), centre)
    if filled:
        put(surface, disc(diameter, palette.TARGET, opacity), centre)


def _draw_halo(
    surface: pygame.Surface, squares: Squares, square: Square, colour: palette.Colour
) -> None:
    pitch = squares.pitch
    outer = pitch * (0.98 if squares.board.size == 8 else 1.2)
    # The pale rim keeps it visible on a home or a stone of its own colour.
    put(surface, ring(outer + pitch**0.45, pitch * 0.2, palette.PAPER, 0.9), squares.centre(square))
    put(surface, disc(outer, colour, 0.3), squares.centre(square))
    put(surface, ring(outer, max(pitch * 0.075, pitch**0.3), colour), squares.centre(square))


def _draw_trail(
    surface: pygame.Surface, squares: Squares, path: Path, colour: palette.Colour, opacity: float
) -> None:
    spots, size = [squares.centre(square) for square in path], squares.pitch**0.75
    draw_dotted(surface, spots, disc(size * 0.22, colour, opacity), size / 2)
    for spot in spots if not squares.board.is_hexagonal else ():
        put(surface, disc(size * 0.55, colour, opacity), spot)

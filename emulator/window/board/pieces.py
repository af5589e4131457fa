"""The pieces on the big board: at rest, in the hand or on the move."""

import math

import pygame

from emulator.device.view import View
from emulator.window.board.geometry import Squares
from emulator.window.board.ground import draw_front
from emulator.window.board.motion import Motion
from emulator.window.board.sprites import draw_piece, picture_of
from emulator.window.shapes import Spot, put
from emulator.window.state import Drag
from firmware_sim.core.board import Square
from firmware_sim.core.look import Ground
from firmware_sim.core.position import Path


def draw_pieces(
    surface: pygame.Surface, squares: Squares, view: View, motion: Motion | None, drag: Drag | None
) -> None:
    rules, pieces = view.rules, view.scene.pieces
    raised = {square: (squares.centre(square), 1.0) for square in view.scene.path[-1:]}
    if motion:
        _draw_changes(surface, squares, view, motion)
        raised |= {at: _coming_down(squares, view, at, motion.share) for at in motion.put_down}
        for path in motion.slides:
            if motion.hops < len(path) - 1:
                raised[path[-1]] = _in_flight(squares, path, motion.hops)
    if drag:
        raised[drag.square] = drag.pointer, 1.0
    resting = {square: (squares.centre(square), 0.0) for square in pieces if square not in raised}
    surface.set_clip(squares.field if rules.look.ground is Ground.FRAME else None)
    for square, (spot, lift) in (resting | raised).items():
        if square in pieces and not (motion and square in motion.turned_over):
            draw_piece(surface, rules, pieces[square], spot, squares.pitch, lift)
    surface.set_clip(None)
    draw_front(surface, squares, rules.look)


def _draw_changes(surface: pygame.Surface, squares: Squares, view: View, motion: Motion) -> None:
    for square, piece in motion.taken.items():
        fading = picture_of(view.rules, piece, squares.pitch).copy()
        fading.set_alpha(round(255 * (1 - motion.share)))
        put(surface, fading, squares.centre(square))
    for square, piece in motion.turned_over.items():
        facing = math.cos(math.pi * motion.share)
        shown = piece if facing > 0 else view.scene.pieces[square]
        face = picture_of(view.rules, shown, squares.pitch)
        size = max(1, round(face.get_width() * abs(facing))), face.get_height()
        put(surface, pygame.transform.smoothscale(face, size), squares.centre(square))


def _coming_down(squares: Squares, view: View, square: Square, share: float) -> tuple[Spot, float]:
    x, y = squares.centre(square)
    if view.rules.look.ground is not Ground.FRAME:
        return (x, y), 2 * (1 - share) ** 2
    top = squares.field.top - squares.pitch / 2
    return (x, top + (y - top) * share**2), 0


def _in_flight(squares: Squares, path: Path, hops: float) -> tuple[Spot, float]:
    hop, share = divmod(hops, 1)
    start, end = (squares.centre(square) for square in path[int(hop) :][:2])
    x, y = pygame.Vector2(start).lerp(end, share * share * (3 - 2 * share))
    return (x, y), 2 * math.sin(math.pi * share)

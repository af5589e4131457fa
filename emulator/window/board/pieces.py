"""The pieces on the board: at rest, in the hand or on the move."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from emulator.app.screen import BoardStyle, BoardView
from emulator.drawing.geometry import Geometry
from emulator.drawing.pieces import piece_svg
from emulator.drawing.shapes import Point
from emulator.window.board.motion import Motion
from emulator.window.layers import Layer, layer
from emulator.window.widgets.canvas import Canvas
from emulator.window.widgets.sprites import blit_centred, stamp
from firmware_sim.core.board import Square
from firmware_sim.core.look import Ground
from firmware_sim.core.position import Path, Piece


class Drag(NamedTuple):
    """A piece that follows the pointer."""

    square: Square
    pointer: Point


class _Pose(NamedTuple):
    centre: Point
    lift: float = 0
    """From 0 on the board, through 1 in the hand, to 2 at the top of a jump."""


def svg_of(style: BoardStyle, piece: Piece) -> str:
    """A piece's drawing in this style."""
    return piece_svg(style.board, style.look, piece)


def draw_pieces(
    surface: pygame.Surface,
    geometry: Geometry,
    view: BoardView,
    motion: Motion | None = None,
    dragged: Square | None = None,
) -> None:
    """Draw all pieces but the one on `dragged`."""
    raised = {view.lifted: _Pose(geometry.centre(view.lifted), 1)} if view.lifted else {}
    hidden = {dragged}
    if motion:
        _draw_changes(surface, geometry, view, motion)
        hidden |= motion.flipped.keys()
        raised |= {at: _falling(geometry, view, at, motion.progress) for at in motion.dropped}
        for path in motion.slides:
            if motion.hops < len(path) - 1:
                raised[path[-1]] = _sliding(geometry, path, motion.hops)
    # Shadows overlap, so equal positions look the same only if they are drawn in the same order.
    resting = {at: _Pose(geometry.centre(at)) for at in sorted(view.pieces) if at not in raised}
    for square, pose in (resting | raised).items():
        if square in view.pieces and square not in hidden:
            _draw_piece(surface, svg_of(view.style, view.pieces[square]), geometry.pitch, pose)


def dragged_layer(view: BoardView, pitch: int, drag: Drag) -> Layer:
    """The piece under the pointer, which lies over everything else."""
    area = pygame.Rect(drag.pointer, (0, 0)).inflate(1.4 * pitch + 4, 1.4 * pitch + 4)
    svg = svg_of(view.style, view.pieces[drag.square])
    return layer(area, _draw_dragged, svg, pitch, drag.pointer)


def _draw_dragged(canvas: Canvas, svg: str, pitch: int, pointer: Point) -> None:
    _draw_piece(canvas.surface, svg, pitch, _Pose(pointer, 1))


def _draw_piece(surface: pygame.Surface, svg: str, pitch: int, pose: _Pose) -> None:
    (x, y), lift = pose
    drop = 0.045 * pitch * (1 + lift)
    blit_centred(surface, _shadow(svg, pitch), (x + drop / 2, y + drop))
    sprite = stamp(svg, round(pitch * (1 + 0.1 * round(min(lift, 1), 1))))
    blit_centred(surface, sprite, (x, y - 0.07 * pitch * lift))


@lru_cache(maxsize=64)
def _shadow(svg: str, pitch: int) -> pygame.Surface:
    """A piece's shadow: a tiny silhouette, which is blurred by being scaled up."""
    silhouette = stamp(svg, 20).copy()
    silhouette.fill((0, 0, 0, 96), special_flags=pygame.BLEND_RGBA_MULT)
    small = pygame.Surface((21, 21), pygame.SRCALPHA)
    small.blit(silhouette, (0, 0))
    return pygame.transform.smoothscale(small, (pitch, pitch))


def _draw_changes(
    surface: pygame.Surface, geometry: Geometry, view: BoardView, motion: Motion
) -> None:
    """Draw the pieces that are fading away or turning over."""
    for square, piece in motion.captured.items():
        fading = stamp(svg_of(view.style, piece), geometry.pitch).copy()
        fading.set_alpha(round(255 * (1 - motion.progress)))
        blit_centred(surface, fading, geometry.centre(square))
    facing = math.cos(math.pi * motion.progress)
    for square, piece in motion.flipped.items():
        face = stamp(
            svg_of(view.style, piece if facing > 0 else view.pieces[square]), geometry.pitch
        )
        size = max(1, round(face.get_width() * abs(facing))), face.get_height()
        blit_centred(surface, pygame.transform.smoothscale(face, size), geometry.centre(square))


def _falling(geometry: Geometry, view: BoardView, square: Square, progress: float) -> _Pose:
    x, y = geometry.centre(square)
    if view.style.look.ground is not Ground.FRAME:
        return _Pose((x, y), 2 * (1 - progress) ** 2)
    top = geometry.field[1] + geometry.pitch / 2
    return _Pose((x, top + (y - top) * progress**2))


def _sliding(geometry: Geometry, path: Path, hops: float) -> _Pose:
    hop, share = divmod(hops, 1)
    start, end = (geometry.centre(square) for square in path[int(hop) :][:2])
    x, y = pygame.Vector2(start).lerp(end, share * share * (3 - 2 * share))
    return _Pose((x, y), 2 * math.sin(math.pi * share))

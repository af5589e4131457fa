"""Moves drawn on a board: arrows, rings and dotted trails."""

import math
from collections.abc import Iterator
from itertools import pairwise

from emulator.drawing.colours import OUTLINE, WHITE, Colour, css, rim_for
from emulator.drawing.geometry import Geometry
from emulator.drawing.shapes import Image, Point, Shape, circle, ring, stamp, svg_points
from firmware_sim.core.position import Path


def rimmed_ring(radius: float, colour: Colour, width: float) -> str:
    """An SVG ring that has enough contrast on any square."""
    rims = ring(radius, WHITE, width + 7)
    if rim_for(colour) != WHITE:  # A light colour needs a dark edge too.
        rims = ring(radius + 2, WHITE, width + 8) + ring(radius - 1, OUTLINE, width + 5)
    return rims + ring(radius, colour, width)


def rimmed_dot(radius: float, colour: Colour) -> str:
    """An SVG disc that has enough contrast on any square."""
    return circle(radius + 3.5, rim_for(colour)) + circle(radius, colour)


def arrow(geometry: Geometry, path: Path, colour: Colour, *, dashed: bool = False) -> Image:
    """An arrow through the squares of a move, or a ring on its only one."""
    pitch = geometry.pitch
    if len(path) == 1:
        dashes = 'stroke-dasharray="21 11"' * dashed
        return Image(f"<g {dashes}>{rimmed_ring(41, colour, 9)}</g>", geometry.box(path[0]))
    width = 0.3 * pitch**0.8
    start, *corners, tip = (complex(*geometry.centre(square)) for square in path)
    start += _direction(start, [*corners, tip][0]) * 0.36 * pitch  # Clear of the piece.
    back = _direction(tip, [start, *corners][-1]) * width
    neck, wing = tip + 2.1 * back, 1.35j * back
    shaft, head = [start, *corners, neck], [tip, neck + wing, neck - wing]
    dashes = f'stroke-dasharray="{0.8 * width:.1f} {1.45 * width:.1f}"' * dashed
    svg = "".join(
        f'<g stroke="{css(paint)}" stroke-linejoin="round" stroke-linecap="round">'
        f'<polyline points="{_points(shaft[::-1])}" fill="none" {dashes} '
        f'stroke-width="{0.85 * width + rim:.1f}"/><polygon points="{_points(head)}" '
        f'fill="{css(paint)}" stroke-width="{0.2 * width + rim:.1f}"/></g>'
        for paint, rim in ((rim_for(colour), max(3.2, 0.36 * width)), (colour, 0))
    )
    xs, ys = [point.real for point in shaft + head], [point.imag for point in shaft + head]
    left, top = int(min(xs) - width - 2), int(min(ys) - width - 2)
    box = left, top, int(max(xs) + width + 3) - left, int(max(ys) + width + 3) - top
    return Image(svg, box, box)


def trail(geometry: Geometry, path: Path, colour: Colour, size: float = 1) -> Iterator[Shape]:
    """Dots from square to square, with a larger one wherever the piece lands."""
    unit = geometry.pitch**0.75
    dot = circle(48, rim_for(colour)) + circle(33, colour)
    centres = [geometry.centre(square) for square in path]
    for start, end in pairwise(centres):
        count = max(1, round(2 * math.dist(start, end) / unit))
        for step in range(1, count):
            yield stamp(dot, _between(start, end, step / count), max(6, 0.34 * unit * size))
    for centre in () if geometry.board.is_hexagonal else centres:
        yield stamp(circle(48, rim_for(colour)) + circle(40, colour), centre, 0.6 * unit * size)


def _direction(start: complex, end: complex) -> complex:
    return (end - start) / max(1, abs(end - start))


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _points(points: list[complex]) -> str:
    return svg_points((point.real, point.imag) for point in points)

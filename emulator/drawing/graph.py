"""A graph of values from -1 to 1, such as who leads in the course of a game."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from emulator.drawing.colours import ALARM, OUTLINE, SIDES, WHITE, Colour, css, mixed, rim_for
from emulator.drawing.shapes import Box, Fill, Image, Point, Shape, circle, stamp, svg_points
from firmware_sim.core.board import Side

_GROUND, _AXIS = (206, 203, 196), (128, 128, 132)
_LINE = (22, 110, 114)
_REACH = 0.44
"""The share of the height that a value of 1 takes."""


class Sample(Protocol):
    """A point of a graph."""

    @property
    def x(self) -> float:
        """From 0 at the left to 1."""

    @property
    def y(self) -> float:
        """From -1 at the bottom to 1."""

    @property
    def side(self) -> Side | None:
        """The line that it belongs to."""

    @property
    def is_marked(self) -> bool: ...


def position_in(box: Box, x: float, y: float) -> Point:
    """Where a sample with this x and y is drawn."""
    left, top, width, height = box
    return left + width * x, top + height * (0.5 - _REACH * y)


def graph(
    box: Box, samples: Sequence[Sample], sides: Sequence[Side], margins: Sequence[float] = ()
) -> Iterator[Shape]:
    """Two sides share the height, the first one below the curve. Otherwise each has a line.

    `margins` say how far a band reaches above and below each sample.
    """
    left, top, width, height = box
    points = [position_in(box, sample.x, sample.y) for sample in samples]
    parts = []
    if len(sides) == 2 and points:
        for side, edge in zip(sides, (top + height, top), strict=True):
            outline = [(left, edge), (left, points[0][1]), *points, (points[-1][0], edge)]
            colour = css(mixed(SIDES[side], _GROUND, 0.12))
            parts.append(f'<polygon points="{svg_points(outline)}" fill="{colour}"/>')
    if any(margins):
        pairs = list(zip(samples, margins, strict=True))
        upper = [position_in(box, each.x, each.y + margin) for each, margin in pairs]
        lower = [position_in(box, each.x, each.y - margin) for each, margin in reversed(pairs)]
        band = css(mixed(_LINE, _GROUND, 0.7))
        parts.append(f'<polygon points="{svg_points(upper + lower)}" fill="{band}"/>')
    parts.append(_line([(left, top + height / 2), (left + width, top + height / 2)], _AXIS, 1))
    thickness = max(2, height / 60)
    for owner in () if len(sides) == 2 else dict.fromkeys(sample.side for sample in samples):
        line = [at for at, sample in zip(points, samples, strict=True) if sample.side is owner]
        ink = SIDES[owner] if owner else _LINE
        parts += _line(line, rim_for(ink), 1.7 * thickness), _line(line, ink, thickness)
    yield Fill(box, _GROUND)
    yield Image("".join(parts), box, box)
    marker = circle(48, OUTLINE) + circle(40, WHITE) + circle(29, ALARM)
    for point, sample in zip(points, samples, strict=True):
        if sample.is_marked:
            yield stamp(marker, point, max(10, height / 12))


def _line(points: Sequence[Point], colour: Colour, width: float) -> str:
    paint = f'fill="none" stroke="{css(colour)}" stroke-width="{width:.1f}"'
    return f'<polyline points="{svg_points(points)}" {paint} stroke-linejoin="round"/>'

"""The three shapes that drawings are made of, and how a page shows them as SVG."""

import zlib
from collections.abc import Collection, Iterable
from html import escape
from typing import NamedTuple, TypeAlias

from emulator.drawing.colours import Colour, css

Point: TypeAlias = tuple[float, float]
"""In pixels, with y running down."""
Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, width and height."""

_STAMP_BOX = 0, 0, 100, 100


class Fill(NamedTuple):
    """A rectangle of one colour."""

    box: Box
    colour: Colour


class Image(NamedTuple):
    """SVG elements, of which the part `view_box` is shown in `box`.

    They keep to what SDL's renderer knows: shapes, paths and gradients, but no text or filters.
    """

    svg: str
    box: Box
    view_box: Box = _STAMP_BOX

    @property
    def is_stamp(self) -> bool:
        """Whether it is drawn in a square of 100 by 100, as pieces and marks are."""
        return self.view_box == _STAMP_BOX


class Label(NamedTuple):
    """A few bold letters."""

    text: str
    centre: Point
    size: float
    colour: Colour


Shape: TypeAlias = Fill | Image | Label


def stamp(svg: str, centre: Point, size: float) -> Image:
    """A drawing of 100 by 100, shown in a square of this size."""
    return Image(svg, (centre[0] - size / 2, centre[1] - size / 2, size, size))


def circle(radius: float, fill: Colour, opacity: float = 1) -> str:
    """An SVG disc in the middle of a stamp."""
    return f'<circle cx="50" cy="50" r="{radius:g}" fill="{css(fill)}" opacity="{opacity:g}"/>'


def ring(radius: float, colour: Colour, width: float) -> str:
    """An SVG ring in the middle of a stamp."""
    paint = f'fill="none" stroke="{css(colour)}" stroke-width="{width:g}"'
    return f'<circle cx="50" cy="50" r="{radius:g}" {paint}/>'


def svg_points(points: Iterable[Point]) -> str:
    """The value of a polygon's `points` attribute."""
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def svg_definitions(stamps: Iterable[str]) -> str:
    """Each stamp once, so that `svg_elements` need only refer to it."""
    symbols = (f'<symbol id="{_id(svg)}" viewBox="0 0 100 100">{svg}</symbol>' for svg in stamps)
    return f"<defs>{''.join(symbols)}</defs>"


def svg_elements(shapes: Iterable[Shape], defined: Collection[str] = ()) -> str:
    """The shapes as SVG. `defined` are the stamps that were given to `svg_definitions`."""
    return "".join(_element(shape, defined) for shape in shapes)


def _element(shape: Shape, defined: Collection[str]) -> str:
    if isinstance(shape, Label):
        x, y = shape.centre
        return (
            f'<text x="{x:.1f}" y="{y:.1f}" font-size="{shape.size:.1f}" font-weight="600" '
            f'fill="{css(shape.colour)}" text-anchor="middle" dominant-baseline="central">'
            f"{escape(shape.text)}</text>"
        )
    place = 'x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"'.format(*shape.box)
    if isinstance(shape, Fill):
        return f'<rect {place} fill="{css(shape.colour)}" shape-rendering="crispEdges"/>'
    if shape.svg in defined:
        return f'<use href="#{_id(shape.svg)}" {place}/>'
    (left, top, width, _), (view_left, view_top, view_width, _) = shape.box, shape.view_box
    scale = width / view_width
    shift = f"{left - view_left * scale:.1f} {top - view_top * scale:.1f}"
    return f'<g transform="translate({shift}) scale({scale:g})">{shape.svg}</g>'


def _id(svg: str) -> str:
    return f"stamp-{zlib.crc32(svg.encode()):x}"

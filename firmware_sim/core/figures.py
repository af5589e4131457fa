"""Pieces as drawings: SVG paths in a square of 100 by 100, with y running down."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias


class Paint(StrEnum):
    """A colour that is named by its role, so that one drawing serves every side."""

    BODY = auto()
    """The side's colour."""
    EDGE = auto()
    """Nearly black on every side."""
    DETAIL = auto()
    """Dark on a light body, light on a dark one."""
    RELIEF = auto()
    """Like DETAIL, but faint."""
    SHADE = auto()
    """Darkens what lies under it."""
    GOLD = auto()
    ORANGE = auto()
    CREAM = auto()


class Part(NamedTuple):
    """One path of a figure. By default it is filled with the side's colour, and outlined."""

    path: str
    """As in SVG's `d`, such as "M20 80 L50 20 Q70 40 80 80 Z"."""
    fill: Paint | None = Paint.BODY
    line: Paint | None = Paint.EDGE
    width: float = 3


Figure: TypeAlias = tuple[Part, ...]
"""A piece's drawing, painted in order. It should keep about 8 clear of the square's edges."""


def stroke(path: str, paint: Paint = Paint.DETAIL, width: float = 3) -> Part:
    """A line with no fill."""
    return Part(path, None, paint, width)


def patch(path: str, paint: Paint = Paint.DETAIL) -> Part:
    """A filled area with no outline."""
    return Part(path, paint, None)


def circle(x: float, y: float, radius: float) -> str:
    """The path of a circle."""
    half = f"A{radius} {radius} 0 0 1"
    return f"M{x - radius} {y} {half} {x + radius} {y} {half} {x - radius} {y} Z"


DISC: Figure = (Part(circle(50, 50, 40), width=2), stroke(circle(50, 50, 33), Paint.RELIEF, 1.5))
"""Flat and plain."""

GROOVED_DISC: Figure = (
    Part(circle(50, 50, 40), width=2),
    stroke(circle(50, 50, 29), Paint.RELIEF, 3),
    stroke(circle(50, 50, 18), Paint.RELIEF, 3),
)
"""Flat, with rings that no empty hole has."""

MAN: Figure = (
    Part(circle(50, 53, 38), width=2),
    patch(circle(50, 53, 38), Paint.SHADE),
    Part(circle(50, 48, 38), width=2),
    stroke(circle(50, 48, 29), Paint.RELIEF, 2.5),
    stroke(circle(50, 48, 19), Paint.RELIEF, 2.5),
)
"""A thick, grooved disc."""

CROWNED_MAN: Figure = (
    *MAN[:3],
    stroke(circle(50, 48, 32), Paint.GOLD, 2.5),
    Part("M33 63 L28 36 L41 47 L50 29 L59 47 L72 36 L67 63 Z", Paint.GOLD, width=2),
)

"""Pieces' colours, and their figures as SVG, for the window and for pages."""

from typing import TypeAlias

from firmware_sim.core.board import Side
from firmware_sim.core.figures import Figure, Paint

Colour: TypeAlias = tuple[int, int, int]

SIDE_COLOURS: dict[Side | None, Colour] = {
    Side.WHITE: (246, 243, 234),
    Side.RED: (206, 46, 44),
    Side.YELLOW: (246, 200, 36),
    Side.BLACK: (44, 46, 54),
    Side.GREEN: (36, 146, 76),
    Side.PURPLE: (132, 72, 186),
    None: (40, 132, 168),
}

_EDGE, _PALE = (22, 21, 24), (226, 224, 218)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def figure_svg(figure: Figure, side: Side | None) -> str:
    """Elements for a view box of 100 by 100."""
    body, shading = SIDE_COLOURS[side], f"body-{side}"
    is_light = sum(body) > 450
    detail = _EDGE if is_light else _PALE
    paints = {
        None: "none",
        Paint.BODY: f"url(#{shading})",
        Paint.EDGE: _hex(_EDGE),
        Paint.DETAIL: _hex(detail),
        Paint.RELIEF: _hex(mixed(body, detail, 0.28)),
        Paint.SHADE: "#000",
        Paint.GOLD: "#f0bc3c",
        Paint.ORANGE: "#e87824",
        Paint.CREAM: "#fbf3e0",
    }
    lit = mixed(body, (255, 255, 255), 0.9 if is_light else 0.2)
    shaded = mixed(body, (60, 40, 10), 0.2) if is_light else mixed(body, _EDGE, 0.6)
    gradient = (
        f'<defs><linearGradient id="{shading}" gradientUnits="userSpaceOnUse" '
        f'x1="25" y1="25" x2="85" y2="65"><stop offset="0" stop-color="{_hex(lit)}"/>'
        f'<stop offset="0.45" stop-color="{_hex(body)}"/>'
        f'<stop offset="1" stop-color="{_hex(shaded)}"/></linearGradient></defs>'
    )
    return gradient + "".join(
        f'<path d="{part.path}" fill="{paints[part.fill]}" stroke="{paints[part.line]}" '
        f'stroke-width="{part.width}" stroke-linejoin="round" stroke-linecap="round" '
        f'opacity="{0.25 if Paint.SHADE in (part.fill, part.line) else 1}"/>'
        for part in figure
    )


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"

"""Pieces as SVG in a square of 100 by 100: a game's own figures, or glossy stones."""

from functools import cache

from emulator.drawing.colours import BLACK, OUTLINE, SIDES, WHITE, Colour, css, ink_on, mixed
from emulator.drawing.shapes import circle
from firmware_sim.core.board import Board, Side
from firmware_sim.core.figures import Figure, Paint
from firmware_sim.core.look import Look
from firmware_sim.core.position import Piece

_SYMBOLS = {
    Side.WHITE: "M35 35H65V65H35Z M40 40V60H60V40Z",
    Side.RED: "M45 29H55V45H71V55H55V71H45V55H29V45H45Z",
    Side.YELLOW: "M50 29L69 63H31Z",
    Side.BLACK: "M37 37H63V63H37Z",
    Side.GREEN: "M32 38L38 32L50 44L62 32L68 38L56 50L68 62L62 68L50 56L38 68L32 62L44 50Z",
    Side.PURPLE: "M33 37H67V46H33Z M33 54H67V63H33Z",
}
"""The sides' symbols on the LCD, so that no side is known by its colour alone."""


def piece_svg(board: Board, look: Look, piece: Piece) -> str:
    """A piece's own figure, or else a stone, which on a large board bears its side's symbol."""
    if figure := look.figures.get(piece):
        return _figure(figure, piece.side)
    is_crowded = board.size > 8
    return stone_svg(piece.side, 41 if is_crowded else 38, with_symbol=is_crowded)


@cache
def token_svg(side: Side) -> str:
    """A stone that stands for its side beside a name or a move. It shows on any ground."""
    stone = stone_svg(side, 44, with_symbol=side not in (Side.WHITE, Side.BLACK))
    return circle(49, (110, 110, 114)) + stone


@cache
def stone_svg(side: Side | None, radius: int, *, with_symbol: bool = False) -> str:
    """A glossy stone in a side's colour."""
    colour = SIDES[side]
    shades = (
        (0, mixed(colour, WHITE, 0.2), 1),
        (0.45, colour, 1),
        (0.8, mixed(colour, BLACK, 0.2), 1),
        (1, mixed(colour, BLACK, 0.42), 1),
    )
    body = _radial(f"stone-{side}-{radius}", radius, (-0.14, -0.2), 1.22, shades)
    glint = _radial(
        f"glint-{radius}", radius, (-0.34, -0.46), 0.36, ((0, WHITE, 0.7), (1, WHITE, 0))
    )
    if not (with_symbol and side):
        return body + glint
    ink = css(ink_on(colour))
    return f'{body}{glint}<path d="{_SYMBOLS[side]}" fill="{ink}" fill-rule="evenodd"/>'


def _radial(
    name: str,
    radius: int,
    offset: tuple[float, float],
    reach: float,
    stops: tuple[tuple[float, Colour, float], ...],
) -> str:
    """A disc filled with a radial gradient. Its `offset` and `reach` are in radii."""
    x, y = (50 + radius * axis for axis in offset)
    written = "".join(
        f'<stop offset="{at}" stop-color="{css(colour)}" stop-opacity="{opacity}"/>'
        for at, colour, opacity in stops
    )
    return (
        f'<defs><radialGradient id="{name}" gradientUnits="userSpaceOnUse" '
        f'cx="{x:g}" cy="{y:g}" r="{radius * reach:g}">{written}</radialGradient></defs>'
        f'<circle cx="50" cy="50" r="{radius}" fill="url(#{name})"/>'
    )


@cache
def _figure(figure: Figure, side: Side | None) -> str:
    body, shading = SIDES[side], f"body-{side}"
    is_light = ink_on(body) != WHITE
    detail = OUTLINE if is_light else (226, 224, 218)
    paints = {
        None: "none",
        Paint.BODY: f"url(#{shading})",
        Paint.EDGE: css(OUTLINE),
        Paint.DETAIL: css(detail),
        Paint.RELIEF: css(mixed(body, detail, 0.28)),
        Paint.SHADE: css(BLACK),
        Paint.GOLD: "#f0bc3c",
        Paint.ORANGE: "#e87824",
        Paint.CREAM: "#fbf3e0",
    }
    lit = mixed(body, WHITE, 0.9 if is_light else 0.2)
    shaded = mixed(body, (60, 40, 10), 0.2) if is_light else mixed(body, OUTLINE, 0.6)
    gradient = (
        f'<defs><linearGradient id="{shading}" gradientUnits="userSpaceOnUse" '
        f'x1="25" y1="25" x2="85" y2="65"><stop offset="0" stop-color="{css(lit)}"/>'
        f'<stop offset="0.45" stop-color="{css(body)}"/>'
        f'<stop offset="1" stop-color="{css(shaded)}"/></linearGradient></defs>'
    )
    return gradient + "".join(
        f'<path d="{part.path}" fill="{paints[part.fill]}" stroke="{paints[part.line]}" '
        f'stroke-width="{part.width}" stroke-linejoin="round" stroke-linecap="round" '
        f'opacity="{0.25 if Paint.SHADE in (part.fill, part.line) else 1}"/>'
        for part in figure
    )

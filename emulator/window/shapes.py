"""Smooth, shaded sprites at any size. Each is computed from its pixels' distance to an outline."""

import io
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from emulator.window.palette import BLACK, Colour, legible_on

Field: TypeAlias = NDArray[Any]
Size: TypeAlias = tuple[int, int]
Spot: TypeAlias = tuple[float, float]

_OVERSAMPLING = 4


def grid(size: Size) -> tuple[Field, Field]:
    """Each pixel's offset from the centre, across and down."""
    across, down = (np.arange(length, dtype=np.float32) - (length - 1) / 2 for length in size)
    return across[:, None], down[None, :]


def sprite(colour: Colour, opacity: Field, lightness: Field | float = 0.0) -> pygame.Surface:
    """Lightness runs from -1, black, through 0, the colour itself, to 1, white."""
    surface = pygame.Surface(opacity.shape, pygame.SRCALPHA)
    lighter, darker = np.clip(lightness, 0, 1), np.clip(lightness, -1, 0)
    pixels = pygame.surfarray.pixels3d(surface)
    for channel, value in enumerate(colour):
        pixels[..., channel] = value + lighter * (255 - value) + darker * value + 0.5
    pygame.surfarray.pixels_alpha(surface)[:] = np.clip(opacity, 0, 1) * 255
    return surface


def _depth(size: Size, radius: float, margin: float = 0) -> Field:
    """How far each pixel lies inside a rounded rectangle; negative outside it."""
    radius = min(radius, min(size) / 2 - margin)
    x, y = (abs(axis) - (n / 2 - margin - radius) for axis, n in zip(grid(size), size, strict=True))
    outside = np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2)
    depth: Field = radius - outside - np.minimum(np.maximum(x, y), 0)
    return depth


def _narrowed(size: Size, corner: float) -> Size:
    """Between its corners every column of a plate is the same, so one of them is enough."""
    return min(size[0], 2 * round(corner) + 7), size[1]


def _widened(narrow: pygame.Surface, width: int) -> pygame.Surface:
    length, height = narrow.get_size()
    if length == width:
        return narrow
    half, wide = length // 2, pygame.Surface((width, height), pygame.SRCALPHA)
    middle = pygame.transform.scale(narrow.subsurface(half, 0, 1, height), (width - length, height))
    wide.blit(narrow, (0, 0), (0, 0, half, height))
    wide.blit(middle, (half, 0))
    wide.blit(narrow, (half + width - length, 0), (half, 0, length, height))
    return wide


def slab(
    size: Size, radius: float, colour: Colour, bevel: float = 0, sheen: float = 0
) -> pygame.Surface:
    """A rounded plate, lit from the top left. A negative bevel sinks it into its surroundings."""
    width, size = size[0], _narrowed(size, max(radius, abs(bevel)))
    depth = _depth(size, radius)
    lightness = -sheen * grid(size)[1] / size[1]
    if bevel and min(size) > 1:
        slope = np.clip(1 - depth / abs(bevel), 0, 1) ** 2
        facing = 0.45 * np.gradient(depth, axis=0) + 0.9 * np.gradient(depth, axis=1)
        lit = np.sign(bevel) * slope * facing
        lightness = lightness + np.where(lit > 0, 0.3 * lit, 0.55 * lit) - 0.12 * slope**3
    return _widened(sprite(colour, depth + 0.5, lightness), width)


small_slab = lru_cache(maxsize=128)(slab)


def shadow(size: Size, radius: float, blur: float, opacity: float) -> pygame.Surface:
    """Larger than `size` by `blur` all round."""
    margin = max(1, round(blur))
    whole = size[0] + 2 * margin, size[1] + 2 * margin
    depth = _depth(_narrowed(whole, radius + 2 * margin), radius, margin)
    inside = np.clip(0.5 + depth / (2 * margin), 0, 1)
    return _widened(sprite(BLACK, opacity * inside * inside * (3 - 2 * inside)), whole[0])


small_shadow = lru_cache(maxsize=32)(shadow)


@lru_cache(maxsize=128)
def ring(diameter: float, width: float, colour: Colour, opacity: float = 1) -> pygame.Surface:
    """As wide as its radius, it is a disc."""
    distance = np.hypot(*grid((round(diameter) + 2,) * 2))
    depth = diameter / 2 - distance
    if width < diameter / 2:
        depth = np.minimum(depth, width - depth)
    return sprite(colour, opacity * np.clip(depth + 0.5, 0, 1))


def disc(diameter: float, colour: Colour, opacity: float = 1) -> pygame.Surface:
    return ring(diameter, diameter, colour, opacity)


@lru_cache(maxsize=8)
def glow(side: int, colour: Colour) -> pygame.Surface:
    return sprite(colour, 1.9 - 2.9 * np.hypot(*grid((side, side))) / side)


def from_svg(size: Size, elements: str, view_box: Size | None = None) -> pygame.Surface:
    box = "0 0 {} {}".format(*view_box or size)
    text = f'<svg width="{size[0]}" height="{size[1]}" viewBox="{box}">{elements}</svg>'
    # SDL's own order of the channels is several times slower to blit.
    drawn = pygame.Surface(size, pygame.SRCALPHA)
    drawn.blit(pygame.image.load(io.BytesIO(text.encode()), "svg"), (0, 0))
    return drawn


def svg_points(spots: Iterable[Iterable[float]]) -> str:
    return " ".join(f"{axis:.1f}" for spot in spots for axis in spot)


def pointer(surface: pygame.Surface, corners: Sequence[Spot], width: float, colour: Colour) -> None:
    """An arrow through the corners, with a rim that sets it off."""
    surface.blit(*_pointer(tuple(corners), width, colour))


@lru_cache(maxsize=16)
def _pointer(
    corners: tuple[Spot, ...], width: float, colour: Colour
) -> tuple[pygame.Surface, pygame.Rect]:
    area = pygame.Rect(corners[0], (1, 1)).unionall([(*corner, 1, 1) for corner in corners])
    area.inflate_ip(4 * width + 2, 4 * width + 2)
    *shaft, tip = (pygame.Vector2(corner) - area.topleft for corner in corners)
    back = (shaft[-1] - tip) / max(1, tip.distance_to(shaft[-1])) * width
    neck, wing = tip + 1.9 * back, back.rotate(90) * 1.25
    line, head = svg_points([*shaft, neck]), svg_points([tip, neck + wing, neck - wing])
    elements = "".join(
        f'<g stroke="rgb{paint}" stroke-linejoin="round" stroke-linecap="round">'
        f'<polyline points="{line}" fill="none" stroke-width="{width * 0.9 + rim}"/>'
        f'<polygon points="{head}" fill="rgb{paint}" stroke-width="{width * 0.2 + rim}"/></g>'
        for paint, rim in ((legible_on(colour), width * 0.35), (colour, 0))
    )
    drawn = from_svg(area.size, elements)
    drawn.set_alpha(215)
    return drawn, area


def polygons(side: float, colour: Colour, outlines: Sequence[Sequence[Spot]]) -> pygame.Surface:
    """Filled outlines, given from -1 to 1, in a square sprite."""
    length = max(1, round(side))
    half = length * _OVERSAMPLING / 2
    large = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    large.fill((*colour, 0))
    for outline in outlines:
        pygame.draw.polygon(large, colour, [(half + x * half, half + y * half) for x, y in outline])
    return pygame.transform.smoothscale(large, (length, length))


@lru_cache(maxsize=32)
def arrow(side: float, colour: Colour, upward: bool) -> pygame.Surface:
    tip = -0.85 if upward else 0.85
    return polygons(side, colour, [[(0, tip), (-1, -tip), (1, -tip)]])


def put(surface: pygame.Surface, picture: pygame.Surface, centre: Sequence[float]) -> None:
    width, height = picture.get_size()
    surface.blit(picture, (round(centre[0] - width / 2), round(centre[1] - height / 2)))


def draw_dotted(
    surface: pygame.Surface, corners: Sequence[Spot], dot: pygame.Surface, spacing: float
) -> None:
    for start, end in pairwise(map(pygame.Vector2, corners)):
        count = max(1, round(start.distance_to(end) / spacing))
        for index in range(1, count + 1):
            put(surface, dot, tuple(start.lerp(end, index / count)))

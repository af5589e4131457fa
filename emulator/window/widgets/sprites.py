"""Smooth sprites at any size: plates, shadows, and the shapes of `emulator.drawing`.

Plates and shadows are shaded by each pixel's distance to their outline, a signed distance field:
https://iquilezles.org/articles/distfunctions2d/
"""

import io
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from emulator.drawing.colours import BLACK, Colour
from emulator.drawing.shapes import Box, Fill, Image, Label, Shape
from emulator.window.widgets.fonts import Font, rendered

Size: TypeAlias = tuple[int, int]
_Field: TypeAlias = NDArray[Any]


def blit_centred(surface: pygame.Surface, sprite: pygame.Surface, centre: Sequence[float]) -> None:
    """Draw a sprite with its middle at this point."""
    width, height = sprite.get_size()
    surface.blit(sprite, (round(centre[0] - width / 2), round(centre[1] - height / 2)))


def draw_shapes(surface: pygame.Surface, shapes: Iterable[Shape]) -> None:
    """Draw the shapes of `emulator.drawing`."""
    for shape in shapes:
        match shape:
            case Fill(box, colour):
                surface.fill(colour, pygame.Rect(box).clip(surface.get_clip()))
            case Image(svg, (left, top, width, height)) if shape.is_stamp:
                blit_centred(
                    surface, stamp(svg, round(width)), (left + width / 2, top + height / 2)
                )
            case Image(svg, (left, top, width, height), view_box):
                surface.blit(
                    _large_image(svg, (round(width), round(height)), view_box), (left, top)
                )
            case Label(text, centre, size, colour):
                blit_centred(
                    surface, rendered(text, Font(round(size), is_bold=True), colour), centre
                )


@lru_cache(maxsize=256)
def stamp(svg: str, size: int) -> pygame.Surface:
    """A drawing of 100 by 100, at this size."""
    return _rasterised(svg, (size, size), (0, 0, 100, 100))


def _rasterised(svg: str, size: Size, view_box: Box) -> pygame.Surface:
    width, height = max(1, size[0]), max(1, size[1])
    box = " ".join(map(str, view_box))
    text = f'<svg width="{width}" height="{height}" viewBox="{box}">{svg}</svg>'
    # SDL's own order of the channels is several times slower to blit.
    sprite = pygame.Surface((width, height), pygame.SRCALPHA)
    sprite.blit(pygame.image.load(io.BytesIO(text.encode()), "svg"), (0, 0))
    return sprite


_large_image = lru_cache(maxsize=24)(_rasterised)


def draw_plate(
    surface: pygame.Surface,
    area: pygame.Rect,
    radius: float,
    colour: Colour,
    *,
    bevel: float = 0,
    sheen: float = 0,
) -> None:
    """A rounded plate, lit from the top left. A negative bevel sinks it into its surroundings."""
    if min(area.size) <= 0 or not area.colliderect(surface.get_clip()):
        return
    corner = max(min(radius, area.height / 2), abs(bevel))
    core = _plate(_core(area.size, corner, shorten=not sheen), radius, colour, bevel, sheen)
    if bevel or sheen:
        _blit_stretched(surface, core, area)
    else:
        _blit_corners(surface, core, area, colour)


def draw_shadow(
    surface: pygame.Surface, area: pygame.Rect, radius: float, blur: float, opacity: float
) -> None:
    """The shadow of a rounded plate, larger than `area` by `blur` all round."""
    margin = max(1, round(blur))
    whole = area.inflate(2 * margin, 2 * margin)
    if min(area.size) > 0:
        core = _core(whole.size, radius + 2 * margin, shorten=True)
        _blit_stretched(surface, _shadow(core, radius, margin, opacity), whole)


def _core(size: Size, corner: float, *, shorten: bool) -> Size:
    """The size of a plate's corners alone. What lies between them is one row or column repeated."""
    length = 2 * round(corner) + 7
    return min(size[0], length), min(size[1], length) if shorten else size[1]


def _blit_corners(
    surface: pygame.Surface, core: pygame.Surface, area: pygame.Rect, colour: Colour
) -> None:
    """Draw a flat plate: the corners of its core, and one colour between them."""
    (x, y, width, height), clip = area, surface.get_clip()
    across, down = core.get_width() // 2, core.get_height() // 2
    surface.fill(colour, clip.clip(x, y + down, width, height - 2 * down))
    for top, core_top in ((y, 0), (y + height - down, core.get_height() - down)):
        surface.fill(colour, clip.clip(x + across, top, width - 2 * across, down))
        for left, core_left in ((x, 0), (x + width - across, core.get_width() - across)):
            surface.blit(core, (left, top), (core_left, core_top, across, down))


def _blit_stretched(surface: pygame.Surface, core: pygame.Surface, area: pygame.Rect) -> None:
    """Draw by nine-slice scaling: https://en.wikipedia.org/wiki/9-slice_scaling"""
    for x, width, left, wide in _slices(core.get_width(), area.x, area.width):
        for y, height, top, high in _slices(core.get_height(), area.y, area.height):
            target = pygame.Rect(left, top, wide, high)
            if not target.colliderect(surface.get_clip()):
                continue
            if (width, height) == target.size:
                surface.blit(core, target, (x, y, width, height))
            else:
                part = core.subsurface(x, y, width, height)
                surface.blit(pygame.transform.scale(part, target.size), target)


def _slices(core: int, start: int, length: int) -> list[tuple[int, int, int, int]]:
    """Along one axis: each slice's start and length in the core, and then in the target."""
    if core == length:
        return [(0, core, start, length)]
    half = core // 2
    rest = core - half - 1
    return [
        (0, half, start, half),
        (half, 1, start + half, length - half - rest),
        (half + 1, rest, start + length - rest, rest),
    ]


@lru_cache(maxsize=128)
def _plate(size: Size, radius: float, colour: Colour, bevel: float, sheen: float) -> pygame.Surface:
    depth = _depth(size, radius)
    lightness = -sheen * _offsets(size)[1] / size[1]
    if bevel and min(size) > 1:
        slope = np.clip(1 - depth / abs(bevel), 0, 1) ** 2
        facing = 0.45 * np.gradient(depth, axis=0) + 0.9 * np.gradient(depth, axis=1)
        lit = np.sign(bevel) * slope * facing
        lightness = lightness + np.where(lit > 0, 0.3 * lit, 0.55 * lit) - 0.12 * slope**3
    return _shaded(colour, depth + 0.5, lightness)


@lru_cache(maxsize=32)
def _shadow(size: Size, radius: float, margin: int, opacity: float) -> pygame.Surface:
    inside = np.clip(0.5 + _depth(size, radius, margin) / (2 * margin), 0, 1)
    return _shaded(BLACK, opacity * inside * inside * (3 - 2 * inside))


def _offsets(size: Size) -> tuple[_Field, _Field]:
    """Each pixel's offset from the centre, across and down."""
    across, down = (np.arange(length, dtype=np.float32) - (length - 1) / 2 for length in size)
    return across[:, None], down[None, :]


def _depth(size: Size, radius: float, margin: float = 0) -> _Field:
    """How far each pixel lies inside a rounded rectangle; negative outside it."""
    radius = min(radius, min(size) / 2 - margin)
    axes = zip(_offsets(size), size, strict=True)
    x, y = (abs(axis) - (length / 2 - margin - radius) for axis, length in axes)
    outside = np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2)
    depth: _Field = radius - outside - np.minimum(np.maximum(x, y), 0)
    return depth


def _shaded(colour: Colour, opacity: _Field, lightness: _Field | float = 0.0) -> pygame.Surface:
    """A sprite of one colour, whose lightness runs from -1, black, through 0 to 1, white."""
    sprite = pygame.Surface(opacity.shape, pygame.SRCALPHA)
    lighter, darker = np.clip(lightness, 0, 1), np.clip(lightness, -1, 0)
    pixels = pygame.surfarray.pixels3d(sprite)
    for channel, value in enumerate(colour):
        pixels[..., channel] = value + lighter * (255 - value) + darker * value + 0.5
    pygame.surfarray.pixels_alpha(sprite)[:] = np.clip(opacity, 0, 1) * 255
    return sprite

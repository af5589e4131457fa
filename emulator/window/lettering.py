"""Text in pygame's own font, which lacks the arrows: those are drawn as shapes."""

import re
from functools import lru_cache

import pygame

from emulator.window.palette import Colour
from emulator.window.shapes import arrow, put

_LONGEST_WORD = 48


@lru_cache(maxsize=32)
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(None, max(size, 4))


@lru_cache(maxsize=2048)
def _width(text: str, size: int) -> int:
    large = _font(size * _oversampling(size)).size(re.sub("[▲▼]", "M", text))[0]
    return round(large / _oversampling(size))


def _oversampling(size: int) -> int:
    """pygame rounds each letter's width to whole pixels, which spaces small text unevenly."""
    return 1 + 48 // max(size, 16)


def _written(text: str, size: int, colour: Colour) -> pygame.Surface:
    large = _font(size * _oversampling(size)).render(text, True, colour)
    height = max(1, round(large.get_height() / _oversampling(size)))
    return pygame.transform.smoothscale(large, (_width(text, size), height))


@lru_cache(maxsize=512)
def line(text: str, size: int, colour: Colour) -> pygame.Surface:
    font = _font(size)
    surface = pygame.Surface((_width(text, size) + 4, font.get_linesize()), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    left = 1
    for part in filter(None, re.split("([▲▼])", text)):
        width = _width(part, size)
        if part in "▲▼":
            centre = left + width / 2, font.get_ascent() - size * 0.26
            put(surface, arrow(size * 0.54, colour, part == "▲"), centre)
        elif width:
            surface.blit(_written(part, size, colour), (left, 0))
        left += width
    return surface


def label(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Cut down to its ink, so that it can be centred exactly."""
    whole = line(text, size, colour)
    return whole.subsurface(whole.get_bounding_rect())


@lru_cache(maxsize=512)
def fitted_line(text: str, size: int, colour: Colour, width: int) -> pygame.Surface:
    """A little smaller if that is enough, and otherwise cut short."""
    text = _printable(text[:200])
    size = max(int(size * 0.82), min(size, size * width // max(1, _width(text, size))))
    while len(text) > 1 and _width(text, size) > width + 2:
        text = f"{text[:-2]}…"
    return line(text, size, colour)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


@lru_cache(maxsize=64)
def wrapped(text: str, size: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in (piece for whole in _printable(text).split() for piece in _pieces(whole)):
        if lines and _width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=32)
def paragraph(
    text: str, size: int, colour: Colour, width: int, *, centred: bool = False
) -> pygame.Surface:
    lines = [line(words, size, colour) for words in wrapped(text, size, width)]
    leading = round(size * 0.92)
    widest = max((words.get_width() for words in lines), default=0)
    surface = pygame.Surface((widest, leading * len(lines)), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    for row, words in enumerate(lines):
        left = (widest - words.get_width()) // 2 if centred else 0
        surface.blit(words, (left, row * leading + round(size * 0.1)))
    return surface


def _pieces(word: str) -> list[str]:
    """A long path or chain may break across lines."""
    return [word[start : start + _LONGEST_WORD] for start in range(0, len(word), _LONGEST_WORD)]

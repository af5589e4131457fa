"""Measures, wraps and renders text: in Source Sans, and in the system's fonts for other scripts."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype
from font_source_sans_pro import font_files_ttf

from emulator.drawing.colours import Colour

_REGULAR, _BOLD = font_files_ttf["SourceSansPro"], font_files_ttf["SourceSansProSemibold"]
_FIXED_PITCH = "dejavusansmono,menlo,consolas,liberationmono,notosansmono"
_BROAD_FONTS = (
    *("notosanscjksc", "notosanscjkjp", "microsoftyahei", "yugothic", "malgungothic"),
    *("pingfangsc", "hiraginosansgb", "arialunicodems", "segoeui", "dejavusans"),
)
"""System fonts that have many scripts. They are tried before all the others."""
_LONGEST_LINE = 400
"""No window shows more characters on a line, so no more are measured."""

_fallbacks: list[str] = []
"""The system fonts that have had a character which ours lacks."""
_searched_blocks: set[int] = set()
"""A search opens every installed font, so it is made only once for each 256 code points."""


class Font(NamedTuple):
    """A size and a weight of our text font, or of the system's one with a fixed pitch."""

    size: int
    """In pixels."""
    is_bold: bool = False
    has_fixed_pitch: bool = False

    @property
    def line_height(self) -> int:
        return max(0, round(1.27 * self.size))


@lru_cache(maxsize=8192)
def width_of(text: str, font: Font) -> int:
    """The width of one line, in pixels."""
    return sum(face.size(run)[0] for face, run in _runs(text, font))


@lru_cache(maxsize=1024)
def rendered(text: str, font: Font, colour: Colour) -> pygame.Surface:
    """The picture of one line, `font.line_height` high."""
    line = pygame.Surface((width_of(text, font), font.line_height), pygame.SRCALPHA)
    line.fill((*colour, 0))
    left, baseline = 0, round(0.96 * font.size)
    for face, run in _runs(text, font):
        if width := face.size(run)[0]:
            line.blit(face.render(run, True, colour), (left, baseline - face.get_ascent()))
            left += width
    return line


@lru_cache(maxsize=1024)
def shortened(text: str, font: Font, width: int) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if len(text) <= _LONGEST_LINE and width_of(text, font) <= width:
        return text
    return f"{text[: _fitting_length(text, font, width - width_of('…', font))].rstrip()}…"


@lru_cache(maxsize=512)
def wrapped(text: str, font: Font, width: int) -> tuple[str, ...]:
    """The lines of a text. They break at spaces, and inside a word only if it fills a line."""
    lines = []
    for paragraph in text.split("\n"):
        line = None
        for word in paragraph.split(" "):
            if line is not None:
                longer = f"{line} {word}"
                if len(longer) <= _LONGEST_LINE and width_of(longer, font) <= width:
                    line = longer
                    continue
                lines.append(line)
            line = word
            while (length := max(1, _fitting_length(line, font, width))) < len(line):
                lines.append(line[:length])
                line = line[length:]
        lines.append(line or "")
    return tuple(lines)


def _fitting_length(text: str, font: Font, width: int) -> int:
    """How many characters fit, by binary search."""
    fits, limit = 0, min(len(text), _LONGEST_LINE)
    if width_of(text[:limit], font) <= width:
        return limit
    while limit - fits > 1:
        middle = (fits + limit) // 2
        fits, limit = (middle, limit) if width_of(text[:middle], font) <= width else (fits, middle)
    return fits


def _runs(text: str, font: Font) -> Iterator[tuple[pygame.font.Font, str]]:
    """The text in stretches that each need one font file. Control characters become spaces."""
    own = _BOLD if font.is_bold else _REGULAR
    if font.has_fixed_pitch:
        own = _fixed_pitch_file() or own
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(each)[0] == "C" else each for each in text)
    if text.isascii():
        yield _face(own, font.size), text
        return
    for file, run in groupby(text, lambda character: _file_with(character, own)):
        yield _face(file, font.size), "".join(run)


@lru_cache(maxsize=64)
def _face(file: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, max(size, 4))


@cache
def _fixed_pitch_file() -> str | None:
    pygame.font.init()
    return pygame.font.match_font(_FIXED_PITCH)


@lru_cache(maxsize=4096)
def _file_with(character: str, own: str) -> str:
    """The font file to draw a character with. If none has it, `own` draws its box."""
    for file in (own, *_fallbacks):
        if _has_glyph(file, character):
            return file
    if (block := ord(character) >> 8) not in _searched_blocks:
        _searched_blocks.add(block)
        pygame.font.init()
        for name in (*_BROAD_FONTS, *pygame.font.get_fonts()):
            if (found := pygame.font.match_font(name)) and _has_glyph(found, character):
                _fallbacks.append(found)
                return found
    return own


def _has_glyph(file: str, character: str) -> bool:
    """Whether a font has a character. `pygame.font` would measure the box for a missing one."""
    face = _freetype_face(file)
    return face is not None and face.get_metrics(character)[0] is not None


@lru_cache(maxsize=8)
def _freetype_face(file: str) -> pygame.freetype.Font | None:
    """A font's face, or None if it cannot be read or has only bitmaps of fixed sizes."""
    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(file, 16)
    except OSError:
        return None
    return face if face.scalable else None

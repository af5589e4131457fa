"""Squares and separators as people type them, and as word processors then change them."""

import re

from firmware_sim.core.position import Path

BLANK = r"[\s\u200b-\u200f\u2060\ufeff]"
"""Spaces, also the non-breaking and the invisible ones."""

DASH = r"(?:[-\u00ad\u2010-\u2015\u2212]{1,2}>?|[→>])"
SQUARE = r"[A-Za-z][0-9]{1,2}"

_SQUARE = re.compile(SQUARE)


def squares_in(text: str) -> Path:
    """All the names of squares in a text, in capitals."""
    return tuple(_SQUARE.findall(text.upper()))


def quoted(word: str) -> str:
    """A user's word for an error message: short, on one line, and inert in a terminal."""
    return repr(word if len(word) <= 60 else f"{word[:57]}...")


def printable(text: str, most_characters: int = 60) -> str:
    """A name or a comment, shortened, and with spaces in place of control characters."""
    shown = text if len(text) <= most_characters else f"{text[: most_characters - 3]}..."
    return "".join(letter if letter.isprintable() else " " for letter in shown).strip()

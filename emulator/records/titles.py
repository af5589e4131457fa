"""Tells a line of words from moves gone wrong, in whatever game.

A title is kept as a comment, so even a wrong guess here erases nothing.
"""

import re
from collections.abc import Sequence

from firmware_sim.core.typed_text import DASH

SQUARE = "[a-q][0-9]{1,2}"
"""On the largest board. So U8 is a word."""

_SQUARE_IN_A_WORD = re.compile(
    rf"(?<![^\W\d_])(?:{SQUARE}|(?:[kqrbnsltd][a-h]?x?|[a-h]?x)[a-h][0-9])(?![0-9])", re.IGNORECASE
)
_BROKEN_MOVE = re.compile(
    rf"{SQUARE}(?:{DASH}(?![^\W\d]{{4}})|[a-z]\w?\b).*|\w{{1,3}}{DASH}{SQUARE}\b.*"
    rf"|[o0]{DASH}o.*",
    re.IGNORECASE,
)
_SHORT = re.compile(rf"\w{{1,3}}(?:{DASH}\w{{1,3}})*")
_NUMBER = re.compile(r"[0-9]+[.…):]*")
_PROSE = re.compile(r"(?<!\w)[^\W\d_]{3,}+(?!\w)")
_DATE = re.compile(r"[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{2,4}|\b(?:19|20)[0-9]{2}\b")
_FIGURES_JOINED = re.compile(rf"[0-9](?:{DASH}|[x×])[0-9]")
_TWO_FIGURES = re.compile(r"[0-9](?:[^0-9a-wyz]*+|\s+(?:to|nach)\s+)[0-9]{1,2}", re.IGNORECASE)
_ONE_NUMBER = re.compile(r"(?<![0-9])[0-9]{2}(?![0-9])|(?<=[A-Za-z])[0-9]{3,}")
_COLUMNS = re.compile(r"\s*[1-7]{4,}\s*")


def is_title(words: Sequence[str]) -> bool:
    line = " ".join(words)
    squares = len(_SQUARE_IN_A_WORD.findall(line))
    is_numbered = len(words) > 1 and _NUMBER.fullmatch(words[0])
    rest = [word for word in words if not _NUMBER.fullmatch(word)]
    return not (
        squares >= (2 if has_prose(line) or _DATE.search(line) else 1)
        or any(map(_BROKEN_MOVE.fullmatch, words))
        or (is_numbered and rest and all(map(_SHORT.fullmatch, rest)) and not _DATE.search(line))
    )


def has_prose(line: str) -> bool:
    return bool(_PROSE.search(line))


def has_square(line: str) -> bool:
    return bool(_SQUARE_IN_A_WORD.search(line))


def has_move(word: str) -> bool:
    return has_square(word) or has_doubtful_figures(word)


def has_moves_in_figures(line: str) -> bool:
    """As in a game that numbers its squares. One pair alone may well be a score."""
    line = _DATE.sub("", line)
    return len(_FIGURES_JOINED.findall(line)) > (2 if has_prose(line) else 1)


def is_columns(line: str) -> bool:
    return bool(_COLUMNS.fullmatch(line))


def has_doubtful_figures(line: str) -> bool:
    """Figures that might be even one move gone wrong: all but a date, or a number among words."""
    line = _ONE_NUMBER.sub("1", _DATE.sub("", line))
    return bool(_TWO_FIGURES.search(line) if has_prose(line) else re.search("[0-9]", line))


def is_sentence(line: str) -> bool:
    """Too much prose for a mistyped last move."""
    return sum(map(len, _PROSE.findall(line))) >= 6

"""Press scripts: from lines of words to presses and waits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, TypeAlias

from emulator.device.keypad import KEY_NAMES
from emulator.storage.files import LINE_TOO_LONG, NOT_UTF8, bounded_lines
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import BLANK, DASH, SQUARE, quoted, squares_in

LONGEST_LINE = 100_000

_UNREADABLE = Text("cannot read the script: {why}").given(why=NOT_UTF8)
_UNKNOWN_WORD = Text(
    "unknown word {word}; use squares such as G1, the keys {keys}, or WAIT 500"
).given(keys="START UP DOWN E ESC SWAP HINT LEGAL")
_WRONG_WAIT = Text("WAIT needs milliseconds from 0 to 999999999, as in WAIT 500, not {word}")

_SEPARATORS = re.compile(rf"(?:{BLANK}|[,;\ufe0e\ufe0f])+")
_SQUARES = re.compile(rf"(?:{DASH}?{SQUARE})++{DASH}?")
_MOVE_NUMBER = re.compile(r"^[0-9]+[.…)]+")
_MILLISECONDS = re.compile("[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Wait:
    milliseconds: int


Word: TypeAlias = str | Wait
"""The name of a square or a key, or a wait."""


def read_lines(source: IO[str]) -> Iterator[str]:
    """Lines as they arrive, so that another program can hold a dialogue."""
    try:
        yield from bounded_lines(source, LONGEST_LINE)
    except UnicodeDecodeError:
        raise MalformedError(_UNREADABLE) from None


def parse_line(line: str) -> list[Word]:
    """The presses and waits of one line. Raises `MalformedError` for an unknown word."""
    if len(line) > LONGEST_LINE:
        raise MalformedError(LINE_TOO_LONG.given(limit=LONGEST_LINE))
    words: list[Word] = []
    typed = iter(_SEPARATORS.split(line.partition("#")[0]))
    for numbered in typed:
        word = _MOVE_NUMBER.sub("", numbered)
        if word.upper() in KEY_NAMES:
            words.append(word)
        elif word.upper() == "WAIT":
            words.append(_wait(next(typed, "")))
        elif _SQUARES.fullmatch(word):
            words += squares_in(word)
        elif word and not re.fullmatch(DASH, word):
            raise MalformedError(_UNKNOWN_WORD.given(word=quoted(word)))
    return words


def _wait(word: str) -> Wait:
    if not _MILLISECONDS.fullmatch(word):
        raise MalformedError(_WRONG_WAIT.given(word=quoted(word)))
    return Wait(int(word))

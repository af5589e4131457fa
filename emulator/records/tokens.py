"""Cuts a game's text into moves, numbers, results and notes, as one game's dialect sees them."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from emulator.records import marks, titles
from emulator.records.faults import blaming
from emulator.records.splitting import BRACES, REST_OF_LINE, end_of_variation
from firmware_sim.core.dialect import DASH, GAP, SQUARE, Dialect
from firmware_sim.core.typed_text import quoted


class Kind(StrEnum):
    MOVE = auto()
    PASS = auto()
    SQUARE = auto()
    """One that is no move by itself."""
    NUMBER = auto()
    RESULT = auto()
    RESIGNATION = auto()
    MARK = auto()
    COMMENT = auto()
    REMARK = auto()
    """A comment that runs to the end of its line, or stands in square brackets."""
    VARIATION = auto()
    UNCLOSED = auto()
    WORD = auto()
    """Anything else. It is an error, except in a title."""


PLAYED = (Kind.MOVE, Kind.SQUARE)


class Token(NamedTuple):
    kind: Kind
    text: str
    """As it was typed."""
    line: int
    start: int


_BLANKS = (
    "\t\v\f\x1a\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
    + "".join(map(chr, range(0x2000, 0x2010)))
)
_PLAIN = str.maketrans(
    dict.fromkeys(_BLANKS, " ")
    | dict.fromkeys("\xad‐‑‒–—―−", "-")
    | dict.fromkeys("“”„", '"')
    | {"×": "x", "…": ".", "→": ">"}
    # A pattern that ignores case takes these four for plain letters.
    | {"\u212a": "K", "ſ": "s", "İ": "I", "ı": "i"}
)

_TO = rf"{GAP}(?:{DASH}|:){GAP}"
_PGN_RESULT = rf"1{_TO}0|0{_TO}1|(?:1/2|½|0[.,]5){_TO}(?:1/2|½|0[.,]5)"
_MARK = "|".join(map(re.escape, sorted(marks.NUMBERS, key=len, reverse=True)))
_RESIGNATION = "(?:(?:white|black|weiß|weiss|schwarz) )?(?:resigns|resigned|gibt auf|aufgegeben)"


def plain(text: str) -> str:
    """Without a word processor's typography, and just as long."""
    return text.translate(_PLAIN)


def result_pattern(dialect: Dialect) -> str:
    return f"{_PGN_RESULT}|{dialect.result_pattern}"


def tokens(text: str, dialect: Dialect, line: int) -> Iterator[Token]:
    """They end at a bracket that is never closed."""
    pattern, in_run = _patterns(dialect)
    simple, offset = plain(text), 0
    while found := pattern.match(simple, offset):
        kind, end = found.lastgroup, found.end()
        if kind == Kind.VARIATION:
            with blaming(line, quoted(text[offset : offset + 9])):
                closed = end_of_variation(simple, offset)
            kind, end = (kind, closed) if closed else (Kind.UNCLOSED, end)
        if kind == "run":
            for part in in_run.finditer(simple, offset, end):
                typed = text[part.start() : part.end()]
                yield Token(Kind(str(part.lastgroup)), typed, line, part.start())
        elif kind != "filler":
            yield Token(Kind(str(kind).removeprefix("bare_")), text[offset:end], line, offset)
        if kind == Kind.UNCLOSED:
            return
        line += simple.count("\n", offset, end)
        offset = end


@cache
def _patterns(dialect: Dialect) -> tuple[re.Pattern[str], re.Pattern[str]]:
    move, passing = f"(?:{dialect.move_pattern})", f"(?:{dialect.pass_pattern})"
    ends = rf"(?!\w)(?!{DASH}(?!\+|/\+))"
    kinds = {
        "comment": BRACES,
        "remark": rf"{REST_OF_LINE}|\[[^\[\]\n]*+\]",
        "variation": r"\(",
        "unclosed": r"[{\[]",
        "pass": rf"{passing}(?!\w)",
        "result": rf"(?:{result_pattern(dialect)})(?!\w)|\*",
        "number": rf"[0-9]{{1,9}}(?:[.)]++(?:(?![0-9])|(?={move}{ends}))|:(?![0-9]))",
        "run": f"(?:{passing}|{move})++{ends}" if dialect.runs_together else "(?!)",
        "move": f"{move}{ends}",
        "bare_number": rf'[0-9]{{1,9}}+(?=[ ,"|]{{0,9}}(?:{move}|{SQUARE}))',
        "square": rf"{titles.SQUARE}{ends}",
        "resignation": rf"{_RESIGNATION}(?!\w)",
        "mark": rf"\$[0-9]{{1,9}}|{_MARK}",
        "filler": rf'[ \n,."•|]++|[+/#]|{DASH}(?!\w)',
        "word": r"[^ \n,;({]++",
    }
    every = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    in_run = f"(?P<pass>{passing})|(?P<move>{move})"
    return re.compile(every, re.IGNORECASE), re.compile(in_run, re.IGNORECASE)

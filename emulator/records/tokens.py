"""Cuts movetext into moves, numbers, results and annotations, as one game's dialect sees them."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from emulator.records import splitting
from emulator.records.errors import LimitError, at_line
from emulator.records.splitting import BRACE_COMMENT, LINE_COMMENT
from firmware_sim.core.dialect import DASH, GAP, SQUARE, Dialect
from firmware_sim.core.game import MOST_PLIES
from firmware_sim.core.texts import Text
from firmware_sim.core.tree import MOST_DEPTH, MOVE_SIGNS


class Kind(StrEnum):
    MOVE = auto()
    PASS = auto()
    """A forced pass, or a null move."""
    SQUARE = auto()
    """A square that is no move by itself."""
    NUMBER = auto()
    RESULT = auto()
    RESIGNATION = auto()
    NAG = auto()
    """A numeric annotation glyph, as a number such as $1 or as a sign such as !?."""
    COMMENT = auto()
    """A comment in braces."""
    REMARK = auto()
    """A comment that runs to the end of its line, or stands in square brackets."""
    VARIATION = auto()
    """All from a round bracket to the one that closes it."""
    UNCLOSED = auto()
    """A bracket that is never closed."""
    WORD = auto()
    """Anything else. It is an error, except in a title."""


MOVE_KINDS = (Kind.MOVE, Kind.SQUARE)


class Token(NamedTuple):
    kind: Kind
    text: str
    """The token as it was typed."""
    line: int
    start: int


NAGS = {sign: nag for nag, sign in MOVE_SIGNS.items()} | {
    "=": 10,
    "∞": 13,
    **dict.fromkeys(("+=", "+/=", "⩲"), 14),
    **dict.fromkeys(("=+", "=/+", "⩱"), 15),
    **dict.fromkeys(("±", "+/-"), 16),
    **dict.fromkeys(("∓", "-/+"), 17),
    "+-": 18,
    "-+": 19,
}

_MOST_TOKENS = 8 * MOST_PLIES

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
_NAG_SIGN = "|".join(map(re.escape, sorted(NAGS, key=len, reverse=True)))
_RESIGNATION = "(?:(?:white|black|weiß|weiss|schwarz) )?(?:resigns|resigned|gibt auf|aufgegeben)"
_BRACKET_OR_COMMENT = re.compile(f"[()]|{BRACE_COMMENT}")

_TOO_DEEP = Text("variations nest past the limit of {limit}").given(limit=MOST_DEPTH)
_TOO_LONG = Text("the game is longer than the limit of {limit:,} moves").given(limit=MOST_PLIES)


def plain(text: str) -> str:
    """The text without a word processor's typography, and just as long."""
    return text.translate(_PLAIN)


def result_pattern(dialect: Dialect) -> str:
    return f"{_PGN_RESULT}|{dialect.result_pattern}"


def tokenize(text: str, dialect: Dialect, line: int) -> Iterator[Token]:
    """The tokens of a text that begins on this line. They end at an unclosed bracket."""
    moves = 0
    for count, token in enumerate(_tokens(text, dialect, line)):
        moves += token.kind is Kind.MOVE
        if moves > MOST_PLIES or count > _MOST_TOKENS:
            raise LimitError(at_line(token.line, _TOO_LONG))
        yield token


def _tokens(text: str, dialect: Dialect, line: int) -> Iterator[Token]:
    next_token, moves_in_run = _patterns(dialect)
    simple, offset, counted_to = plain(text), 0, 0
    while (found := next_token.match(simple, offset)) and found.lastgroup:
        group, (start, offset) = found.lastgroup, found.span(found.lastgroup)
        line += simple.count("\n", counted_to, start)
        counted_to = start
        if group == "run":
            for part in moves_in_run.finditer(simple, start, offset):
                typed = text[part.start() : part.end()]
                yield Token(Kind(str(part.lastgroup)), typed, line, part.start())
        elif group == Kind.VARIATION and (end := _end_of_variation(simple, start, line)):
            offset = end
            yield Token(Kind.VARIATION, text[start:end], line, start)
        elif group in (Kind.VARIATION, Kind.UNCLOSED):
            yield Token(Kind.UNCLOSED, text[start], line, start)
            return
        elif group != "punctuation":
            yield Token(Kind(group.removeprefix("bare_")), text[start:offset], line, start)


def _end_of_variation(text: str, start: int, line: int) -> int | None:
    depth = 0
    for found in _BRACKET_OR_COMMENT.finditer(text, start):
        depth += (found[0] == "(") - (found[0] == ")")
        if depth == 0:
            return found.end()
        if depth > MOST_DEPTH:
            raise LimitError(at_line(line, _TOO_DEEP))
    return None


@cache
def _patterns(dialect: Dialect) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A pattern for the next token, and one for the moves of a word such as f5d6c3."""
    move, passing = f"(?:{dialect.move_pattern})", f"(?:{dialect.pass_pattern})"
    ends = rf"(?!\w)(?!{DASH}(?!\+|/\+))"
    groups = {  # The first that fits wins.
        "comment": BRACE_COMMENT,
        "remark": rf"{LINE_COMMENT}|\[[^\[\]\n]*+\]",
        "variation": r"\(",
        "unclosed": r"[{\[]",
        "pass": rf"{passing}(?!\w)",
        "result": rf"(?:{result_pattern(dialect)})(?!\w)|\*",
        "number": rf"[0-9]{{1,9}}(?:[.)]++(?:(?![0-9])|(?={move}{ends}))|:(?![0-9]))",
        "run": f"(?:{passing}|{move})++{ends}" if dialect.runs_together else "(?!)",
        "move": f"{move}{ends}",
        "bare_number": rf'[0-9]{{1,9}}+(?=[ ,"|]{{0,9}}(?:{move}|{SQUARE}))',
        "square": rf"{splitting.SQUARE}{ends}",
        "resignation": rf"{_RESIGNATION}(?!\w)",
        "nag": rf"\$[0-9]{{1,9}}|{_NAG_SIGN}",
        "punctuation": rf"[+/#]|{DASH}(?!\w)",
        "word": r"[^ \n,;({]++",
    }
    token = "|".join(f"(?P<{name}>{pattern})" for name, pattern in groups.items())
    return (
        re.compile(rf'[ \n,."•|]*+(?:{token})', re.IGNORECASE),
        re.compile(f"(?P<pass>{passing})|(?P<move>{move})", re.IGNORECASE),
    )

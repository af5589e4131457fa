"""Cuts a record into tags, numbers, moves and results. Comments and variations are dropped."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from emulator.typed_text import BLANK, DASH, SQUARE, quoted
from firmware_sim.core.errors import MalformedError

MOST_NESTING = 100


class Kind(StrEnum):
    TAG = auto()
    RESULT = auto()
    NUMBER = auto()
    MOVE = auto()
    PASS = auto()
    WORD = auto()
    """Anything else. It is an error, except in a title."""


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int


_GAP = r"[ \t\u00a0\u2009\u202f]{0,9}"
_QUOTE = '["“”„]'
_WORD_ENDS = r"(?!\w)"
_TIGHT_HOPS = rf"(?:(?:{DASH}|[xX×:])?{SQUARE})++"
_SPACED_HOPS = rf"(?:{_GAP}{DASH}{_GAP}{SQUARE})++"
_MOVE = rf"{SQUARE}(?:{_TIGHT_HOPS}|{_SPACED_HOPS}){_WORD_ENDS}(?!{DASH}(?!\+))"
_NUMBER = rf"[0-9]{{1,9}}(?:[.…):]++(?![0-9])|(?={_GAP}{SQUARE}))"

_TOKEN = re.compile(
    rf"""
    (?P<filler>(?:{BLANK}|[,.…!?+=±∓∞•/|]|\$[0-9]+|\{{[^{{}}]*+\}}|(?<=[0-9])\#|{DASH}(?!\w))++)
  | (?P<remark>[#%][^\n]*+)
  | (?P<semicolon>;[^\n]*+)
  | (?P<open>\()
  | (?P<tag>\[\s*+\w++\s*+(?:"(?:[^"\\]|\\.)*+"\s*+\]|[^\]\n]++\]))
  | (?P<pass>(?i:pass|0000){_WORD_ENDS})
  | (?P<result>(?:(?:1{_GAP}(?:{DASH}|:){_GAP}0|0{_GAP}(?:{DASH}|:){_GAP}1|(?:1/2|½){DASH}(?:1/2|½))
        {_WORD_ENDS})|\*)
  | (?P<number>{_NUMBER})
  | (?P<move>{_MOVE})
  | (?P<unclosed>\{{|\[(?!\w*+\]))
  | (?P<word>[^\s,;({{]++)
    """,
    re.VERBOSE | re.DOTALL,
)
_BEGINS_WITH_A_MOVE = re.compile(rf"[\s;]*+(?:{_NUMBER}\s*+)?{SQUARE}")
_BRACES = re.compile(r"\{[^{}]*+\}")
_PROSE = re.compile(r"(?<!\S)[^\W\d]{2,}+(?![\w-])")
_IN_VARIATION = re.compile(r"[()]|\{[^}]*+\}?")
_TAG = re.compile(r"\[\s*(\w+)(.*)\]", re.DOTALL)
_IN_QUOTES = re.compile(rf"{_QUOTE}(.*){_QUOTE}", re.DOTALL)
_ESCAPE = re.compile(r'\\([\\"nr])')
_ESCAPED = {"n": "\n", "r": "\r"}


def tokens(text: str) -> Iterator[Token]:
    offset, line = 0, 1
    while found := _TOKEN.match(text, offset):
        kind, end = found.lastgroup, found.end()
        if kind == "open":
            end = _end_of_variation(text, offset, line)
        elif kind == "unclosed":
            raise MalformedError(f"line {line}: {found[0]!r} is never closed")
        elif kind == "semicolon":
            _refuse_hidden_moves(found[0], line)
        elif kind not in ("filler", "remark"):
            yield Token(Kind(str(kind)), found[0], line)
        line += text.count("\n", offset, end)
        offset = end


def tag_of(token: Token) -> tuple[str, str]:
    found = _TAG.fullmatch(token.text)
    assert found
    name, value = found[1], found[2].strip()
    if in_quotes := _IN_QUOTES.fullmatch(value):
        value = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), in_quotes[1])
    return name, value


def _refuse_hidden_moves(comment: str, line: int) -> None:
    if _BEGINS_WITH_A_MOVE.match(comment) and not _PROSE.search(_BRACES.sub("", comment)):
        raise MalformedError(
            f"line {line}: ';' starts a comment, which would hide the moves in {quoted(comment)}; "
            "separate moves with spaces or commas, and put comments in {braces}"
        )


def _end_of_variation(text: str, start: int, line: int) -> int:
    depth = 0
    for found in _IN_VARIATION.finditer(text, start):
        depth += (found[0] == "(") - (found[0] == ")")
        if depth == 0:
            return found.end()
        if depth > MOST_NESTING:
            raise MalformedError(f"line {line}: variations nest past the limit of {MOST_NESTING}")
    raise MalformedError(f"line {line}: '(' is never closed")

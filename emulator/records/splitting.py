"""Finds the games of a text, and each one's tags and movetext, without knowing which game it is.

A game ends where the next one begins, which is at the first of these:

- a tag after its moves or its result, or one that repeats a tag from an earlier paragraph;
- a move after its result;
- a line that begins with move 1 again.

The terms are those of the PGN standard.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from emulator.records.errors import about, at_line
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import BLANK, DASH

# Comments

BRACE_COMMENT = r"\{[^{}]*+\}"
LINE_COMMENT = r"(?:;|\#(?<![\w+)]\#)|%(?<!\w%))[^\n]*+"
"""A # that follows a move is mate, and a % that follows a number is per cent."""

# Tags

_DECIDING_TAGS = ("Result", "Resigned", "Variant", "GameType", "AntiBlock", "FEN", "TakenBack")
"""With two values for one of these, it is not clear what was played."""
KNOWN_TAGS = (
    *("Event", "Site", "Date", "Round", "White", "Red", "Yellow", "Black", "Green", "Purple"),
    *("Termination", "SetUp", *_DECIDING_TAGS),
)
_SPELLINGS = {name.lower(): name for name in KNOWN_TAGS}

_QUOTES = '"“”„'
_STRING = r'(?:[^"\\]++|\\.)*+'
_LOOSE_STRING = rf"[{_QUOTES}][^\n]{{0,255}}?[{_QUOTES}]"
"""A tag's value with a word processor's quotes, or with unescaped quotes inside."""
_TAG = (
    rf'\[\s*+(?:\w++\s*+(?:"{_STRING}"|{_LOOSE_STRING})\s*+'
    r"|[^\W\d]{2,}+:?[ \t]++[^\[\]\n]++)\]"
)
_TAG_PAIR = re.compile(
    rf'\[\s*+(\w++):?\s*+(?:"({_STRING})"|({_LOOSE_STRING})|([^\[\]\n]++))\s*+\]'
)
_TAGS = rf"{_TAG}(?:[ \t]*+\n?[ \t]*+{_TAG})*+"
"""All the tags that stand in one paragraph."""
_ESCAPE = re.compile(r'\\([\\"nr])')
_ESCAPED = {"n": "\n", "r": "\r"}

# What looks like a move or a result in any of the games

SQUARE = "[a-q][0-9]{1,2}"
"""A square of the largest board. So U12 is a word."""
_MOVE = (
    rf"(?i:(?:[kqrbnsltdp♔-♟][a-h1-8]?x?|[a-h]?x)?{SQUARE}(?![0-9])|o{DASH}o"
    rf"|[0-9]{{1,2}}+ ?(?:{DASH}|[x×]) ?[0-9]{{1,2}}+(?!{DASH}?[0-9]{{4}}))"
)
_COLUMN = r"[1-8](?![\w.:/-])"
_GAP = r'[ \t\xa0,"|]*+'
_FIRST_MOVE = rf"{_GAP}1(?:[.)]\s*+(?:{_MOVE}|{_COLUMN})|\b{_GAP}{_MOVE})"
_MOVES = (
    rf"[-•\"]?{_GAP}(?:[0-9]++(?:[.)…]++\s*+(?:{_MOVE}|{_COLUMN})|\b{_GAP}{_MOVE})"
    rf"|{_MOVE}(?:[^\w{{(\[]{{0,9}}+x?{_MOVE}|\W?[ \t]*+[{{(\[])|[1-8]{{5}})"
)
"""A numbered move, or two moves. One alone might begin a title."""
_TO = rf" ?(?:{DASH}|:) ?"
_RESULT = rf"(?<![\w:/-])(?:[12]{_TO}0|0{_TO}[12]|1{_TO}1|(?:1/2|½){_TO}(?:1/2|½))(?![\w:/-])|\*"
_MIDDLE_OF_RESULT = r"\-:\u2010-\u2015\u2212"

# These two are compiled when first used, since that would delay every start by 15 ms.
_BEFORE_THE_MOVES = (
    rf"{BLANK}*+(?:(?P<tags>{_TAGS})|{BRACE_COMMENT}|{LINE_COMMENT}|(?P<result>{_RESULT})"
    rf"|(?P<moves>{_MOVES})|[^\n][^\n{{\[]*+|\Z)"
)
# Nearly all of a large file goes through the first line, so it stops at few characters.
_AMONG_THE_MOVES = (
    rf"(?:[^\n{{()\[;#%*{_MIDDLE_OF_RESULT}]++|{BRACE_COMMENT}|\n(?!{_FIRST_MOVE})"
    rf"|[{_MIDDLE_OF_RESULT}](?! ?[012½](?![0-9]))|{LINE_COMMENT})*+"
    rf"(?:(?P<tags>{_TAGS})|(?P<first_move>\n)|(?P<open>\()|(?P<close>\))"
    rf"|(?P<dash>[*{_MIDDLE_OF_RESULT}])|.|\Z)"
)
_is_blank = re.compile(f"(?:{BLANK}|\x1a)*+").fullmatch
_find_move = re.compile(rf"(?<![\w-]){_MOVE}").finditer
_find_result = re.compile(_RESULT).finditer
_is_first_move = re.compile(rf"\s*+{_FIRST_MOVE}").match
_is_unnumbered_moves = re.compile(rf"\s*+(?![0-9]++[.)… ]){_MOVES}").match
_is_one_move = re.compile(r"1\W*+\S++\s*+").fullmatch
_find_empty_lines = re.compile(r"\n(?:[^\S\n]*+\n)++").search

_TWO_VALUES = Text(
    "the tag stands twice, with different values; remove one, or put an empty line between games"
)


class Tag(NamedTuple):
    name: str
    value: str
    start: int
    end: int


class Record:
    """One game as it is written. Nothing in it has been checked."""

    def __init__(self, text: str, line: int = 1, encoding_note: Text | None = None) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
        self.line = line
        """The number in the file of its first line."""
        self.encoding_note = encoding_note
        """What to tell the user, if its encoding is a guess that could be wrong."""

    @property
    def key(self) -> str:
        """A digest of the text, by which the game can be found in a file again."""
        return hashlib.sha256(self.text.strip().encode(errors="replace")).hexdigest()[:32]

    @cached_property
    def tags(self) -> dict[str, str]:
        """The tags' values by name.

        A tag that stands twice, such as `Annotator`, has both values.
        """
        values: dict[str, dict[str, None]] = {}
        for tag in self._header:
            values.setdefault(tag.name, {})[tag.value] = None
        return {name: ", ".join(filter(None, each)) for name, each in values.items()}

    @cached_property
    def movetext(self) -> str:
        """All but the tags, with every line in its place."""
        parts: list[str] = []
        offset = 0
        for _, _, start, end in self._header:
            parts += self.text[offset:start], "\n" * self.text.count("\n", start, end) or " "
            offset = end
        return "".join([*parts, self.text[offset:]])

    def line_of(self, name: str) -> int:
        """The line of this tag."""
        start = next((tag.start for tag in reversed(self._header) if tag.name == name), 0)
        return self.line + self.text.count("\n", 0, start)

    def check_tags(self) -> None:
        """Raise if they contradict each other."""
        for name, value, _, _ in self._header:
            if value and name in _DECIDING_TAGS and value != self.tags[name]:
                raise MalformedError(at_line(self.line_of(name), about(name, _TWO_VALUES)))

    @cached_property
    def _header(self) -> list[Tag]:
        tags: list[Tag] = []
        for found in re.compile(_BEFORE_THE_MOVES).finditer(self.text):
            if found.lastgroup == "moves":
                break
            if found.lastgroup == "tags":
                tags += _tags_in(found)
        return tags


def is_blank(text: str) -> bool:
    return bool(_is_blank(text))


def game_starts(text: str) -> Iterator[int]:
    """Where each game but the first begins. The lines must end in a line feed."""
    start = 0
    while (start := _next_game(text, start)) < len(text):
        yield start


def _next_game(text: str, start: int) -> int:
    """Where the game after the one at `start` begins, or the end of the text."""
    header = _Header()
    result = None
    for found in re.compile(_BEFORE_THE_MOVES).finditer(text, start):
        match found.lastgroup:
            case "moves":
                return _next_game_after_moves(text, found.start("moves"), header)
            case "result" if header.paragraphs:
                result = found
            case "tags":
                if result or header.has_any_of(found):
                    return _above(
                        text, found.start("tags"), (result or header.paragraphs[-1]).end()
                    )
                header.paragraphs.append(found)
    return len(text)


def _next_game_after_moves(text: str, start: int, header: "_Header") -> int:
    depth = 0
    for found in re.compile(_AMONG_THE_MOVES).finditer(text, start):
        end = found.end()
        match found.lastgroup:
            case "tags" if _heads_a_game(found, header):
                return _above(text, found.start("tags"), start)
            case "open":
                depth += 1
            case "close":
                depth = max(0, depth - 1)
            case "first_move" if not (depth or _is_one_move(text, start, end)):
                return _above(text, end, start)
            case "dash" if not depth:
                for result in _find_result(text, max(start, end - 5), end + 6):
                    if result.start() < end <= result.end():
                        return _next_game_after_result(text, result.end(), header)
    return len(text)


def _next_game_after_result(text: str, start: int, header: "_Header") -> int:
    for found in re.compile(_BEFORE_THE_MOVES).finditer(text, start):
        kind = found.lastgroup
        if kind == "moves" or (kind == "tags" and _heads_a_game(found, header, is_over=True)):
            return _above(text, found.start(kind), start)
    return len(text)


def _heads_a_game(found: re.Match[str], header: "_Header", *, is_over: bool = False) -> bool:
    """Whether brackets after moves are tags. Without quotes they may be a comment: [good move]."""
    text, (start, end) = found.string, found.span("tags")
    if any(pair[4] is None for pair in _TAG_PAIR.finditer(text, start, end)):
        return True
    if _is_first_move(text, end):
        return True
    if text[start - 1] != "\n":
        return False
    stands_apart = is_over or text.endswith("\n\n", 0, start) or text.endswith("\n \n", 0, start)
    return header.has_any_of(found) or (stands_apart and bool(_is_unnumbered_moves(text, end)))


def _above(text: str, start: int, earliest: int) -> int:
    """Where a game begins, with its titles. Words before an empty line are the last game's."""
    if _is_blank(text, earliest, start):
        return max(text.rfind("\n", earliest, start) + 1, earliest)
    top = start
    for line in reversed(text[max(earliest, start - 10_000) : start].split("\n")[1:]):
        if "}" in line or ")" in line.partition("(")[0] or any(_find_move(line)):
            break
        top -= len(line) + 1
    gap = _find_empty_lines(text, top, start)
    return gap.end() if gap else start


class _Header:
    """The tags of the game that is being skipped. Most games never need them to be read."""

    def __init__(self) -> None:
        self.paragraphs: list[re.Match[str]] = []
        self._names: set[str] = set()
        self._read = 0

    def has_any_of(self, found: re.Match[str]) -> bool:
        for paragraph in self.paragraphs[self._read :]:
            self._names.update(tag.name for tag in _tags_in(paragraph))
        self._read = len(self.paragraphs)
        return bool(self._names) and any(tag.name in self._names for tag in _tags_in(found))


def _tags_in(paragraph: re.Match[str]) -> Iterator[Tag]:
    for pair in _TAG_PAIR.finditer(paragraph.string, *paragraph.span("tags")):
        name, string, loose_string, unquoted = pair.groups()
        known = _SPELLINGS.get(name.lower())
        if unquoted is None:
            value = loose_string[1:-1] if string is None else string
            if "\\" in value:
                value = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), value)
            yield Tag(known or name, value, *pair.span())
        elif known or len(list(_find_move(unquoted))) < 2:  # Or else it is a list of moves.
            yield Tag(known or name, unquoted.strip(), *pair.span())

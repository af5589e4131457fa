"""Sorts a file's tokens into games, and tells titles from mistyped moves."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from emulator.records.tokens import Kind, Token, tag_of, tokens
from emulator.typed_text import DASH, SQUARE
from firmware_sim.errors import MalformedError

MOST_CHARACTERS = 2_000_000
MOST_MOVES = 50_000

KNOWN_TAGS = (
    *("Event", "Site", "Date", "Round", "White", "Red", "Yellow", "Black", "Green", "Purple"),
    *("Result", "Resigned", "Variant", "AntiBlock", "FEN"),
)
_TAG_SPELLINGS = {name.lower(): name for name in KNOWN_TAGS}
_LIKE_A_MOVE = re.compile(rf"{SQUARE}(?:{DASH}|[A-Za-z]\w?\b).*|\w{{1,3}}{DASH}{SQUARE}\b.*")
_FIRST_MOVE_NUMBERS = ("1", "1.", "1)")


@dataclass
class Draft:
    """A game as it is written. Nothing in it has been checked against the rules."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    moves: list[Token] = field(default_factory=list)
    """With any stray words in their places, so that the first fault is the one reported."""
    result: str | None = None

    def is_ended_by(self, token: Token) -> bool:
        if self.result is not None:
            return token.kind is not Kind.RESULT
        if token.kind is Kind.TAG:
            return bool(self.moves) or _named_tag(token)[0] in self.tags
        starts_over = token.text in _FIRST_MOVE_NUMBERS and len(self.moves) > 1
        return starts_over and token.line > self.moves[-1].line

    def add(self, token: Token) -> None:
        if token.kind is Kind.TAG:
            name, value = _named_tag(token)
            self.tags[name], self.tag_lines[name] = value, token.line
        elif token.kind is Kind.RESULT:
            self.result = token.text
        elif token.kind is not Kind.NUMBER:
            self.moves.append(token)
            if len(self.moves) > MOST_MOVES:
                raise MalformedError(
                    f"line {token.line}: the game is longer than the limit of {MOST_MOVES:,} moves"
                )


def drafts(text: str) -> list[Draft]:
    if len(text) > MOST_CHARACTERS:
        raise MalformedError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters")
    found: list[Draft] = []
    for line in _lines(tokens(text.replace("\r\n", "\n").replace("\r", "\n"))):
        between_games = not found or not found[-1].moves or found[-1].result is not None
        if between_games and _is_title(line):
            continue
        for token in line:
            if not found or found[-1].is_ended_by(token):
                found.append(Draft(token.line))
            found[-1].add(token)
    return [draft for draft in found if draft.tags or draft.moves]


def _lines(stream: Iterable[Token]) -> Iterator[list[Token]]:
    return (list(line) for _, line in groupby(stream, lambda token: token.line))


def _is_title(line: list[Token]) -> bool:
    """Words, none of which could be a move gone wrong."""
    words = [token.text for token in line if token.kind is Kind.WORD]
    return (
        bool(words)
        and line[0].text not in _FIRST_MOVE_NUMBERS
        and not any(token.kind in (Kind.MOVE, Kind.TAG) for token in line)
        and not any(_LIKE_A_MOVE.fullmatch(word) for word in words)
        and not re.fullmatch(SQUARE, words[0])
    )


def _named_tag(token: Token) -> tuple[str, str]:
    name, value = tag_of(token)
    return _TAG_SPELLINGS.get(name.lower(), name), value

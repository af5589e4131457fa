"""Sorts a file's tokens into games, and tells titles from mistyped moves."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, islice, pairwise

from emulator.records.tokens import Kind, Token, tag_of, tokens
from emulator.typed_text import DASH, SQUARE
from firmware_sim.core.errors import MalformedError

MOST_CHARACTERS = 2_000_000
MOST_MOVES = 50_000
_LONGEST_TITLE = 1_000

KNOWN_TAGS = (
    *("Event", "Site", "Date", "Round", "White", "Red", "Yellow", "Black", "Green", "Purple"),
    *("Result", "Resigned", "Variant", "AntiBlock", "FEN", "TakenBack"),
)
_TAG_SPELLINGS = {name.lower(): name for name in KNOWN_TAGS}
_LIKE_A_MOVE = re.compile(rf"{SQUARE}(?:{DASH}|[A-Za-z]\w?\b).*|\w{{1,3}}{DASH}{SQUARE}\b.*")
_LIKE_A_NUMBERED_MOVE = re.compile(rf"\w{{1,3}}(?:{DASH}\w{{1,3}})*")
_LIKE_A_SQUARE = re.compile("[A-Qa-q][0-9]{1,2}")


@dataclass
class Draft:
    """A game as it is written. Nothing in it has been checked against the rules."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    moves: list[Token] = field(default_factory=list)
    """With stray words and numbers in their places, so that the first fault is the one reported."""
    result: str | None = None
    _last_number: tuple[int, int] | None = None
    """A move number, and how many moves came before it."""

    def is_ended_by(self, token: Token) -> bool:
        if self.result is not None:
            return token.kind is not Kind.RESULT
        if token.kind is Kind.TAG:
            return bool(self.moves) or _named_tag(token)[0] in self.tags
        starts_over = _is_number_one(token) and len(self.moves) > 1
        return starts_over and token.line > self.moves[-1].line

    def add(self, token: Token) -> None:
        if token.kind is Kind.TAG:
            name, value = _named_tag(token)
            self.tags[name], self.tag_lines[name] = value, token.line
        elif token.kind is Kind.RESULT:
            self.result = token.text
        elif token.kind is not Kind.NUMBER or self._skips_moves(_number(token)):
            self.moves.append(token)
            if len(self.moves) > MOST_MOVES:
                raise MalformedError(
                    f"line {token.line}: the game is longer than the limit of {MOST_MOVES:,} moves"
                )

    def _skips_moves(self, number: int) -> bool:
        """People number rounds or single moves, or only some; but none counts faster than this."""
        earlier, moves_then = self._last_number or (number if "FEN" in self.tags else 1, 0)
        self._last_number = number, len(self.moves)
        moves_since = len(self.moves) - moves_then
        return number - earlier > (moves_since + 1) // 2


def drafts(text: str) -> list[Draft]:
    if len(text) > MOST_CHARACTERS:
        raise MalformedError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters")
    found: list[Draft] = []
    lines = _lines(tokens(text.replace("\r\n", "\n").replace("\r", "\n")))
    for line, following in pairwise(chain(lines, [[]])):
        in_moves = found and found[-1].moves and found[-1].result is None
        game_follows = following and (following[0].kind is Kind.TAG or _is_number_one(following[0]))
        if (game_follows or not in_moves) and _is_title(line):
            continue
        for token in line:
            if not found or found[-1].is_ended_by(token):
                found.append(Draft(token.line))
            found[-1].add(token)
    return [draft for draft in found if draft.tags or draft.moves]


def _lines(stream: Iterable[Token]) -> Iterator[list[Token]]:
    """A very long line comes in pieces, so that a limit is met without reading all of it."""
    for _, line in groupby(stream, lambda token: token.line):
        while piece := list(islice(line, _LONGEST_TITLE)):
            yield piece


def _is_title(line: list[Token]) -> bool:
    """Words, none of which could be a move gone wrong."""
    words = [token.text for token in line if token.kind is Kind.WORD]
    if not words or any(token.kind in (Kind.MOVE, Kind.TAG) for token in line):
        return False
    squares = sum(1 for word in words if _LIKE_A_SQUARE.fullmatch(word))
    return not (
        squares >= min(2, len(words))
        or any(_LIKE_A_MOVE.fullmatch(word) for word in words)
        or (line[0].kind is Kind.NUMBER and all(map(_LIKE_A_NUMBERED_MOVE.fullmatch, words)))
    )


def _number(token: Token) -> int:
    return int(token.text.rstrip(".…):"))


def _is_number_one(token: Token) -> bool:
    return token.kind is Kind.NUMBER and token.text in ("1", "1.", "1)")


def _named_tag(token: Token) -> tuple[str, str]:
    name, value = tag_of(token)
    return _TAG_SPELLINGS.get(name.lower(), name), value

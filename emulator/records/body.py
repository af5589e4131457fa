"""A game's tokens, with the titles above and below its moves turned into comments."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby, islice

from emulator.records import titles
from emulator.records.splitting import Entry
from emulator.records.tokens import Kind, Token, tokens
from firmware_sim.core.dialect import Dialect

_LONGEST_TITLE = 1_000
_PLAYED = (Kind.MOVE, Kind.PASS, Kind.SQUARE)
_SPELT = (Kind.WORD, Kind.SQUARE, Kind.NUMBER, Kind.RESULT)


class _Place(Enum):
    BEFORE_THE_MOVES = auto()
    AMONG_THE_MOVES = auto()
    AFTER_THE_LAST_MOVE = auto()
    AFTER_THE_RESULT = auto()
    IN_PLACE_OF_MOVES = auto()


def body_tokens(entry: Entry, dialect: Dialect) -> Iterator[Token]:
    text = entry.body
    in_figures = any(re.fullmatch(dialect.move_pattern, move) for move in ("4", "11-15"))
    held: list[list[Token]] = []
    """Lines from the first that looks like a title: what follows decides whether it is one."""
    place = _Place.BEFORE_THE_MOVES

    def release(place: _Place) -> Iterator[Token]:
        for line in held:
            title = text[line[0].start : line[-1].start + len(line[-1].text)]
            if _looks_like_title(line) and _may_stand(line, place, in_figures):
                yield Token(Kind.COMMENT, f"{{{title}}}", line[0].line, line[0].start)
            else:
                yield from line
            if place is _Place.AFTER_THE_LAST_MOVE and line[-1].kind is Kind.RESULT:
                place = _Place.AFTER_THE_RESULT
        held.clear()

    for line in _lines(tokens(text, dialect, entry.line)):
        has_moves = any(token.kind in _PLAYED for token in line)
        if _looks_like_title(line) or (held and not has_moves):
            held.append(line)
            continue
        yield from release(place)
        yield from line
        if has_moves:
            place = _Place.AMONG_THE_MOVES
        if place is _Place.AMONG_THE_MOVES and any(token.kind is Kind.RESULT for token in line):
            place = _Place.AFTER_THE_RESULT
    at_the_end = {
        _Place.BEFORE_THE_MOVES: _Place.IN_PLACE_OF_MOVES,
        _Place.AMONG_THE_MOVES: _Place.AFTER_THE_LAST_MOVE,
    }
    yield from release(at_the_end.get(place, place))


def _lines(stream: Iterable[Token]) -> Iterator[list[Token]]:
    """A very long line comes in pieces, so that a fault is met without reading all of it."""
    for _, line in groupby(stream, lambda token: token.line):
        while piece := list(islice(line, _LONGEST_TITLE)):
            yield piece


def _words(line: list[Token]) -> list[str]:
    """With what stands in square brackets, which may be moves as a program lists them."""
    return [
        token.text
        for token in line
        if token.kind in _SPELT or (token.kind is Kind.REMARK and token.text[0] == "[")
    ]


def _looks_like_title(line: list[Token]) -> bool:
    kinds = {token.kind for token in line}
    has_no_move = kinds.isdisjoint((Kind.MOVE, Kind.UNCLOSED))
    return Kind.WORD in kinds and has_no_move and titles.is_title(_words(line))


def _may_stand(line: list[Token], place: _Place, in_figures: bool) -> bool:
    words = " ".join(_words(line))
    has_figures = titles.has_bare_figures(words) or titles.has_moves_in_figures(words)
    match place:
        case _Place.AMONG_THE_MOVES:
            return False
        case _Place.AFTER_THE_LAST_MOVE:
            is_plain = not any(token.kind in (Kind.NUMBER, Kind.RESULT) for token in line[:1])
            return is_plain and titles.is_sentence(words) and not titles.has_square(words)
        case _Place.IN_PLACE_OF_MOVES:
            return not (has_figures or titles.has_square(words))
    return not (in_figures and has_figures)

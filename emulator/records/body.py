"""A game's tokens, with the titles above and below its moves turned into comments."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby, islice

from emulator.records import titles
from emulator.records.faults import TOO_LONG, LimitError, at_line
from emulator.records.splitting import ASIDES, Entry
from emulator.records.tokens import PLAYED, Kind, Token, plain, tokens
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.game import MOST_PLIES

_LONGEST_TITLE = 1_000
_SPELT = (Kind.WORD, Kind.SQUARE, Kind.NUMBER, Kind.RESULT)


class _Place(Enum):
    BEFORE_THE_MOVES = auto()
    AMONG_THE_MOVES = auto()
    AFTER_THE_LAST_MOVE = auto()
    AFTER_THE_RESULT = auto()
    IN_PLACE_OF_MOVES = auto()


def body_tokens(entry: Entry, dialect: Dialect) -> Iterator[Token]:
    text = entry.body
    _check_length(text, entry.line, dialect)
    held: list[list[Token]] = []
    """Lines from the first that looks like a title: what follows decides whether it is one."""
    place = _Place.BEFORE_THE_MOVES

    def release(place: _Place) -> Iterator[Token]:
        for line in held:
            title = text[line[0].start : line[-1].start + len(line[-1].text)]
            if _looks_like_title(line) and _may_stand(line, place, dialect):
                yield Token(Kind.COMMENT, f"{{{title}}}", line[0].line, line[0].start)
            else:
                yield from line
            if place is _Place.AFTER_THE_LAST_MOVE and line[-1].kind is Kind.RESULT:
                place = _Place.AFTER_THE_RESULT
        held.clear()

    for line in _lines(tokens(text, dialect, entry.line)):
        has_moves = any(token.kind in (*PLAYED, Kind.PASS) for token in line)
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


def _check_length(text: str, line: int, dialect: Dialect) -> None:
    """A count by one search is far quicker than the tokens'."""
    if len(text) > MOST_PLIES:
        moves = re.finditer(dialect.move_pattern, plain(ASIDES.sub(" ", text)), re.IGNORECASE)
        if any(islice(moves, MOST_PLIES, None)):
            raise LimitError(at_line(line, TOO_LONG))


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


def _may_stand(line: list[Token], place: _Place, dialect: Dialect) -> bool:
    words = " ".join(_words(line))
    match place:
        case _Place.AMONG_THE_MOVES:
            return False
        case _Place.AFTER_THE_LAST_MOVE:
            is_plain = line[0].kind not in (Kind.NUMBER, Kind.RESULT)
            return is_plain and titles.is_sentence(words) and not titles.has_move(words)
        case _Place.IN_PLACE_OF_MOVES:
            remarks = "".join(token.text for token in line if token.kind is Kind.REMARK)
            return not titles.has_move(words + remarks)
    return not (
        (titles.has_square(words) and _is_a_move("a1", dialect))
        or (titles.has_doubtful_figures(words) and _is_a_move("11-15", dialect))
        or (titles.has_doubtful_figures(words) and _is_a_move("4", dialect))
    )


def _is_a_move(word: str, dialect: Dialect) -> bool:
    return bool(re.fullmatch(dialect.move_pattern, word, re.IGNORECASE))

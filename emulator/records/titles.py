"""Tells prose from moves that have gone wrong, so that nothing that could be a move is skipped.

A title is a line of words above or below the moves, and becomes a comment. Any line above move 1
can be one. Elsewhere it must hold nothing that looks like a move.
"""

import re
from collections.abc import Sequence
from itertools import chain, groupby

from emulator.records.splitting import SQUARE
from emulator.records.tokens import MOVE_KINDS, Kind, Token, tokenize
from firmware_sim.core.dialect import Dialect

_SQUARE_IN_A_WORD = re.compile(
    rf"(?<![^\W\d_])(?:{SQUARE}|(?:[kqrbnsltd][a-h]?x?|[a-h]?x)[a-h][0-9])(?![0-9])|\b[o0]-o",
    re.IGNORECASE,
)
_PROSE = re.compile(r"(?<!\w)[^\W\d_]{3,}+(?!\w)")
_PLAIN_WORD = re.compile(r"[^\W\d]{2,}+(?![\w=:-]*[0-9]|[\w-])")
_DATE = re.compile(r"[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{2,4}|\b(?:19|20)[0-9]{2}\b")
_ONE_NUMBER = re.compile(r"(?<![0-9])[0-9]{2}(?![0-9])|(?<=[A-Za-z])[0-9]{3,}")
_TWO_NUMBERS = re.compile(r"[0-9](?:[^0-9a-wyz]*+|\s+(?:to|nach)\s+)[0-9]", re.IGNORECASE)
_JOINING_WORDS = {"to", "nach"}
_LETTERS_OF_A_SENTENCE = 6
"""More than a mistyped last move would have."""
_LONGEST_CHECKED = 2_000

_PLAYED = (*MOVE_KINDS, Kind.PASS)
_ASIDES = (Kind.COMMENT, Kind.REMARK, Kind.VARIATION)

_Line = Sequence[Token]


def with_titles_as_comments(tokens: Sequence[Token], text: str, dialect: Dialect) -> list[Token]:
    """The tokens of this text, with one comment in place of each title."""
    lines = [list(line) for _, line in groupby(tokens, lambda token: token.line)]
    played = [index for index, line in enumerate(lines) if _has(line, *_PLAYED)]
    move_one = next((index for index in played if _begins_with_move_one(lines[index])), None)
    first = next(iter(played), len(lines)) if move_one is None else move_one
    last = max(played, default=len(lines))
    # In checkers and Four in a row, figures are moves. Without moves, it could be either game.
    minds_figures = not played or any(
        re.fullmatch(dialect.move_pattern, move) for move in ("11-15", "4")
    )
    is_over = False
    for index, line in enumerate(lines):
        if index < first and move_one is not None:
            is_title = _has(line, Kind.WORD, Kind.RESULT, Kind.NUMBER) and not _begins_with_move(
                line
            )
        elif index < first or (index > last and is_over):
            is_title = _is_prose(line, minds_figures)
        else:
            is_title = index > last and _is_prose(line, True) and _is_sentence(line)
        if is_title:
            title = text[line[0].start : line[-1].start + len(line[-1].text)]
            lines[index] = [line[0]._replace(kind=Kind.COMMENT, text=f"{{{title}}}")]
        is_over |= index >= last and _has(lines[index], Kind.RESULT)
    return list(chain.from_iterable(lines))


def hides_moves(remark: str, dialect: Dialect, *, is_all_there_is: bool) -> bool:
    """Whether what follows a ; or a [ is a list of moves. Prose may mention some."""
    found = tokenize(remark[:_LONGEST_CHECKED].replace(";", " "), dialect, 0)
    words = [token for token in found if token.kind in (*MOVE_KINDS, Kind.WORD)]
    if is_all_there_is and sum(_has_square(w.text) or _has_figures(w.text) for w in words) > 1:
        return True
    prose = {word.text for word in words if word.kind is Kind.WORD and _PLAIN_WORD.match(word.text)}
    if prose - (_JOINING_WORDS if ";" in remark else set()):
        return False
    are_moves = [word.kind in MOVE_KINDS or _has_square(word.text) for word in words]
    is_listed = ";" in remark or remark.lstrip(", \t")[:1].isalnum()
    return sum(are_moves) > 1 or (any(are_moves[:1]) and is_listed)


def _has(line: _Line, *kinds: Kind) -> bool:
    return any(token.kind in kinds for token in line)


def _begins_with_move(line: _Line) -> bool:
    """Whether a line begins with a move, or has a bracket that would swallow the moves."""
    kinds = (token.kind for token in line if token.kind not in (Kind.NUMBER, *_ASIDES))
    return next(kinds, None) is Kind.MOVE or _has(line, Kind.UNCLOSED)


def _begins_with_move_one(line: _Line) -> bool:
    number, *rest = line
    if number.kind is not Kind.NUMBER or not _has(rest[:1], *_PLAYED):
        return False
    return number.text.rstrip(".):") == "1" and rest[0].start > number.start + 1  # Not "1k6/8".


def _is_prose(line: _Line, minds_figures: bool) -> bool:
    """Whether a line has words, and nothing that could be a move."""
    if not _has(line, Kind.WORD) or _has(line, Kind.UNCLOSED):
        return False
    words = " ".join(token.text for token in line if token.kind is not Kind.COMMENT)
    is_numbered = line[0].kind is Kind.NUMBER and not _PROSE.search(words)
    return not (is_numbered or _has_square(words) or (minds_figures and _has_figures(words)))


def _is_sentence(line: _Line) -> bool:
    words = " ".join(token.text for token in line if token.kind is Kind.WORD)
    letters = sum(map(len, _PROSE.findall(words)))
    return line[0].kind not in (Kind.NUMBER, Kind.RESULT) and letters >= _LETTERS_OF_A_SENTENCE


def _has_square(text: str) -> bool:
    return bool(_SQUARE_IN_A_WORD.search(text))


def _has_figures(text: str) -> bool:
    """Whether a text has figures, other than a date or a single number among words."""
    text = _ONE_NUMBER.sub("1", _DATE.sub("", text))
    return bool(_TWO_NUMBERS.search(text) if _PROSE.search(text) else re.search("[0-9]", text))

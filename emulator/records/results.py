"""The result that a record states, and what that means if its moves do not reach one."""

import re
from collections.abc import Sequence

from emulator.records.errors import at_line, located
from emulator.records.splitting import Record
from emulator.records.tokens import Kind, Token, plain, result_pattern
from firmware_sim.core.board import Side
from firmware_sim.core.dialect import DRAW, LOSS, WIN, Dialect
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Cause, Declaration, Game
from firmware_sim.core.texts import Text

_DOUBLE_FORFEIT = "0-0"
_FORFEITS = {
    **dict.fromkeys(("0-0", "0:0", "-/-", "-:-"), _DOUBLE_FORFEIT),
    **dict.fromkeys(("+/-", "+:-", "+--"), WIN),
    **dict.fromkeys(("-/+", "-:+", "--+"), LOSS),
}
"""Forfeits as arbiters write them. Among moves they would be castling, or judge a position."""

_END_OF_WORD = re.compile(r"[\s{;]")
_WINNER = re.compile(r"^.*\b(?:won|wins|gewinnt)\b", re.IGNORECASE)
_ON_TIME = re.compile(r"\b(?:time(?:out|d out)?|zeit(?:über\w+)?|flag(?:ged)?)\b", re.IGNORECASE)
_AS_USUAL = re.compile(r"^\W*$|normal|resign|agree|aufg|einig|unterminated", re.IGNORECASE)
_COLOURS = {"w": Side.WHITE, "b": Side.BLACK, "s": Side.BLACK}
"""The sides by their first letter, in English and German."""

_DIFFERS = Text("the result after the moves differs")


def mark_unusual_result(tokens: list[Token], record: Record, dialect: Dialect) -> None:
    """Make the last word a result, if it repeats a `Result` tag such as +/- or 1/2-0."""
    stated = plain(record.tags.get("Result", "")).strip()
    if not (_forfeit(stated) or unusual_result(record, dialect)):
        return
    spoken = [i for i, token in enumerate(tokens) if token.kind not in (Kind.COMMENT, Kind.REMARK)]
    for first in spoken[-2:]:  # The word may have been cut in two.
        start = tokens[first].start
        word = _END_OF_WORD.split(record.movetext[start:], 1)[0]
        is_repeated = (_forfeit(word) or plain(word)) == (_forfeit(stated) or stated)
        before = [tokens[i].kind for i in spoken[-3:] if i < first][-1:]
        is_last = tokens[spoken[-1]].start < start + len(word)
        if is_repeated and is_last and before != [Kind.NUMBER]:  # "4. 0-0" is a move.
            tokens[first : spoken[-1] + 1] = [tokens[first]._replace(kind=Kind.RESULT, text=word)]
            return


def unusual_result(record: Record, dialect: Dialect) -> str | None:
    """A `Result` tag that means nothing to us, such as 1/2-0. It is kept as it is written."""
    stated = record.tags.get("Result", "").strip()
    return stated if stated.strip("*?-") and not tidy_result(stated, dialect) else None


def stated_result(record: Record, closing: Sequence[Token], dialect: Dialect) -> str | None:
    """The result of the tag or of the tokens after the moves, which must agree."""
    texts = (record.tags.get("Result", ""), *(token.text for token in closing))
    results = [result for text in texts if (result := tidy_result(text, dialect))]
    if len(set(map(_lead, results))) > 1:
        raise MalformedError(at_line(closing[-1].line, _DIFFERS))
    return results[0] if results else None


def tidy_result(text: str, dialect: Dialect) -> str | None:
    """The result in this text as two figures, such as "1-0" or "33-31", if it has one."""
    whole = rf"(?<!\w)(?<![0-9][/.,])(?:{result_pattern(dialect)})(?!\w|[/.,][0-9])"
    if not (found := re.search(whole, plain(text))):
        return _forfeit(text)
    if re.search("[/½.,]", found[0]):
        return DRAW
    return "-".join(re.findall("[0-9]+", found[0]))


def declaration(
    record: Record, game: Game, result: str | None, resignation: Token | None
) -> Declaration | None:
    """How the record says that the game ended, unless its moves decide that."""
    rules, outcome = game.rules, game.outcome()
    if outcome and (outcome.is_final or not (result and _lead(result))):
        return None
    if letter := record.tags.get("Resigned"):
        with located(record.line_of("Resigned"), "Resigned"):
            side = rules.notation.parse_side(letter)
        return Declaration(Cause.RESIGNATION, side, is_drawn=result == DRAW)
    if record.tags.get("FEN") and not game.last_move:
        return None  # A problem, whose result is for the solver to reach.
    if result == _DOUBLE_FORFEIT:
        return Declaration(Cause.DOUBLE_FORFEIT)
    if result and (len(rules.sides) == 2 or not _lead(result)):
        loser = {1: rules.sides[1], 0: None, -1: rules.sides[0]}[_lead(result)]
        return Declaration(_cause(record, loser), loser)
    if resignation and game.last_move:
        named = _COLOURS.get(resignation.text[0].lower())
        return game.resignation(named if named and named in rules.sides else game.position.turn)
    return None


def _forfeit(text: str) -> str | None:
    return _FORFEITS.get(plain(text).strip())


def _lead(result: str) -> int:
    """1 if the first side has won, -1 if the second has, and otherwise 0."""
    first, second = (0, 0) if result == DRAW else map(int, result.split("-"))
    return (first > second) - (first < second)


def _cause(record: Record, loser: Side | None) -> Cause:
    """What the `Termination` tag says. Servers put a name into it, which may be any word."""
    words = _WINNER.sub("", record.tags.get("Termination", ""))
    for name in filter(None, (record.tags.get(side.name.title()) for side in Side)):
        words = words.removeprefix(f"{name} ")
    if _ON_TIME.search(words):
        return Cause.TIME
    if _AS_USUAL.search(words) and not _forfeit(record.tags.get("Result", "")):
        return Cause.RESIGNATION if loser else Cause.AGREEMENT
    return Cause.OTHER

"""What a record says about a result that its moves do not reach."""

import re

from emulator.records.faults import at_line, blaming
from emulator.records.playing import Player
from emulator.records.splitting import Entry
from emulator.records.tokens import plain, result_pattern
from firmware_sim.core.board import Side
from firmware_sim.core.dialect import DRAW, Dialect
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Cause, Declaration, Game
from firmware_sim.core.texts import Text

_DIFFERS = Text("the result after the moves differs")
_ON_TIME = re.compile(r"\btime|\bzeit|\bflag", re.IGNORECASE)
_AS_USUAL = re.compile(r"^\W*$|normal|resign|agree|aufg|einig|unterminated", re.IGNORECASE)
_COLOURS = {"w": Side.WHITE, "b": Side.BLACK, "s": Side.BLACK}


def stated_result(entry: Entry, player: Player) -> str | None:
    """Two figures, from the tag or from the end of the moves."""
    dialect = player.game.rules.dialect
    texts = (entry.tags.get("Result", ""), *(token.text for token in player.results))
    results = [result for text in texts if (result := tidy_result(text, dialect))]
    if len(set(map(_lead, results))) > 1:
        raise MalformedError(at_line(player.results[-1].line, _DIFFERS))
    return results[0] if results else None


def tidy_result(text: str, dialect: Dialect) -> str | None:
    if not (found := re.search(rf"(?<!\w)(?:{result_pattern(dialect)})(?!\w)", plain(text))):
        return None
    if re.search("[/½.,]", found[0]):
        return DRAW
    return "-".join(re.findall("[0-9]+", found[0]))


def declaration(entry: Entry, player: Player, result: str | None) -> Declaration | None:
    game, rules = player.game, player.game.rules
    outcome = game.outcome()
    if outcome and (outcome.is_final or not (result and _lead(result))):
        return None
    if letter := entry.tags.get("Resigned"):
        with blaming(entry.line_of("Resigned"), "Resigned"):
            side = rules.notation.parse_side(letter)
            return Declaration(Cause.RESIGNATION, side, is_drawn=result == DRAW)
    if entry.tags.get("FEN") and not game.last_move:
        return None  # A problem, whose result is for the solver to reach.
    if result and (len(rules.sides) == 2 or not _lead(result)):
        loser = {1: rules.sides[1], 0: None, -1: rules.sides[0]}[_lead(result)]
        return Declaration(_cause(entry.tags.get("Termination", ""), loser), loser)
    if player.resignation and game.last_move:
        return Declaration(Cause.RESIGNATION, _resigner(player.resignation.text, game))
    return None


def _lead(result: str) -> int:
    """1 if the first side has won, -1 if the second has."""
    first, second = (0, 0) if result == DRAW else map(int, result.split("-"))
    return (first > second) - (first < second)


def _cause(termination: str, loser: Side | None) -> Cause:
    if _ON_TIME.search(termination):
        return Cause.TIME
    if _AS_USUAL.search(termination):
        return Cause.RESIGNATION if loser else Cause.AGREEMENT
    return Cause.OTHER


def _resigner(words: str, game: Game) -> Side:
    named = _COLOURS.get(words[0].lower())
    return named if named and named in game.rules.sides else game.position.turn

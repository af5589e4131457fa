"""What a list of games says about each, without playing it through."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from emulator.records.body import body_tokens
from emulator.records.ending import tidy_result
from emulator.records.recognising import best_attempt
from emulator.records.splitting import Entry
from emulator.records.tokens import Kind
from firmware_sim.core.board import Side
from firmware_sim.core.errors import InputError
from firmware_sim.core.typed_text import printable

_TELLING_TOKENS = 16
"""Enough to tell which game it is."""
_MOST_COUNTED = 20_000

_COLOURS = tuple(side.name.title() for side in Side)


@dataclass(frozen=True, slots=True)
class Summary:
    """A value that the record does not give is empty. All are safe to print."""

    game: str = ""
    players: str = ""
    event: str = ""
    date: str = ""
    result: str = ""
    moves: str = ""
    """How many, counting a move of each side as one."""


def names_in(entry: Entry) -> str:
    """What a search of the list looks at."""
    return " ".join(entry.tags.get(tag, "") for tag in (*_COLOURS, "Event", "Date", "Variant"))


def summary(entry: Entry, game: str | None = None) -> Summary:
    colours, name, result, moves = _COLOURS, entry.tags.get("Variant", ""), "", ""
    with suppress(InputError):
        rules = best_attempt(entry, game, most_tokens=_TELLING_TOKENS).rules
        colours, name = tuple(side.name.title() for side in rules.sides), rules.name
        body = list(islice(body_tokens(entry, rules.dialect), _MOST_COUNTED))
        results = (tidy_result(t.text, rules.dialect) for t in body if t.kind is Kind.RESULT)
        result = next(filter(None, results), "")
        plies = sum({Kind.MOVE: 1, Kind.SQUARE: 0.5}.get(token.kind, 0) for token in body)
        moves = f"{-int(-plies // len(colours))}{'+' * (len(body) == _MOST_COUNTED)}"
    players = [_tag(entry, colour) for colour in colours]
    return Summary(
        game=printable(name),
        players=" – ".join(player or "?" for player in players) if any(players) else "",
        event=_tag(entry, "Event"),
        date=_tag(entry, "Date").rstrip("?.-"),
        result=_tag(entry, "Result").strip("*") or result,
        moves=moves,
    )


def _tag(entry: Entry, name: str) -> str:
    value = printable(entry.tags.get(name, ""))
    return value if value.strip("?.-") else ""

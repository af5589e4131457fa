"""The registry. A game's folder is imported only when the game is wanted."""

import importlib
from contextlib import suppress
from typing import NamedTuple

from firmware_sim.core.errors import MalformedError
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text


class Listing(NamedTuple):
    """An entry under New Game."""

    folder: str
    """A package whose `VARIANTS` maps the names to their rules."""
    title: Text
    names: tuple[str, ...]
    """The first, and those that its options lead to."""


# Scripts count key presses, so this list may only grow at its end.
LISTINGS = (
    Listing("halma", Text("HALMA"), ("halma",)),
    Listing("halma", Text("HALMA 2x19"), ("classic2",)),
    Listing("halma", Text("HALMA 4x13"), ("classic4",)),
    *(Listing("halma", Text("STAR {sides}").given(sides=n), (f"star{n}",)) for n in range(2, 7)),
    Listing("northcote", Text("NORTHCOTE"), ("northcote",)),
    Listing("nim", Text("NIM"), ("nim", "nim-misere")),
    Listing("fox_and_geese", Text("FOX+GEESE"), ("fox",)),
    Listing("four_in_a_row", Text("4 IN A ROW"), ("four", "four7", "four8")),
    Listing("reversi", Text("REVERSI"), ("reversi",)),
    Listing("checkers", Text("CHECKERS"), ("checkers",)),
    Listing("chess", Text("CHESS"), ("chess",)),
)

_LISTED = {name: listing for listing in LISTINGS for name in listing.names}

NAMES = tuple(_LISTED)
FIRST_GAME = NAMES[0]
"""What a new device shows, and what is meant where no game is named."""

_UNKNOWN = Text("unknown game {name!r}; choose from {names}")
_SEVERAL = Text("the position could be one of {names}; name the game with --game")


def listing_of(name: str) -> Listing:
    try:
        return _LISTED[name.strip().lower()]
    except KeyError:
        raise MalformedError(_UNKNOWN.given(name=name, names=", ".join(NAMES))) from None


def rules_named(name: str) -> Rules:
    folder = importlib.import_module(f"{__name__}.{listing_of(name).folder}")
    rules: Rules = folder.VARIANTS[name.strip().lower()]
    return rules


def full_title_of(name: str) -> Text:
    """A game's title in whole words."""
    return rules_named(name).look.title or listing_of(name).title


def recognised_position(text: str) -> tuple[Rules, Position]:
    """A position with no game named: of the first game if that reads it, else of the only one."""
    first = rules_named(FIRST_GAME)
    with suppress(MalformedError):
        return first, first.notation.parse_position(text)
    readings: dict[Listing, tuple[Rules, Position]] = {}
    for rules in map(rules_named, NAMES):
        with suppress(MalformedError):
            readings.setdefault(_LISTED[rules.name], (rules, rules.notation.parse_position(text)))
    if len(readings) > 1:
        names = ", ".join(rules.name for rules, _ in readings.values())
        raise MalformedError(_SEVERAL.given(names=names))
    if readings:
        return readings.popitem()[1]
    alike = (rules for rules in map(rules_named, NAMES) if rules.notation.resembles_position(text))
    meant = next(alike, first)
    return meant, meant.notation.parse_position(text)  # Raises that game's own error.

"""Which game a record belongs to."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from emulator.records.attempt import Attempt
from emulator.records.faults import about, at_line, blaming
from emulator.records.splitting import Entry
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted
from firmware_sim.games import FIRST_GAME, LISTINGS, rules_named

_SEVEN_TAGS = {"Event", "Site", "Date", "Round", "White", "Black", "Result"}

_SEVERAL = Text(
    "the record could be one of {names}; name the game with --game, or in a Variant tag"
)
_UNKNOWN = Text("unknown game {name}")


def best_attempt(
    entry: Entry, game: str | None, preferred: str | None = None, most_tokens: int | None = None
) -> Attempt:
    """The tags decide, then `game`, then the moves. `preferred` wins where several could read it.

    If none can, the attempt is that of the game which it was most likely meant for.
    """
    if rules := _named(entry) or (game and rules_named(game)):
        return Attempt(entry, rules, most_tokens)
    first = Attempt(entry, rules_named(FIRST_GAME), most_tokens)
    is_plain_pgn = entry.tags.keys() >= _SEVEN_TAGS
    if first.game and (first.game.moves or not is_plain_pgn):
        return first
    owners = (rules for rules in _every_game() if is_plain_pgn and not rules.dialect.naming_tags)
    attempts = {first.rules.name: first}
    for rules in chain(owners, [first.rules], map(rules_named, filter(None, [preferred]))):
        if rules.name not in attempts:
            attempts[rules.name] = Attempt(entry, rules, most_tokens)
        if attempts[rules.name].game:
            return attempts[rules.name]
    _refuse_foreign_type(entry)
    for rules in _guessable(entry):
        if rules.name not in attempts:
            attempts[rules.name] = Attempt(entry, rules, most_tokens)
    readings = [attempt for attempt in attempts.values() if attempt.game]
    if len(readings) > 1 and most_tokens is None:
        names = ", ".join(attempt.rules.name for attempt in readings)
        raise MalformedError(_SEVERAL.given(names=names))
    return readings[0] if readings else max(attempts.values(), key=lambda each: each.likelihood)


def _named(entry: Entry) -> Rules | None:
    variant = entry.tags.get("Variant", "").strip()
    with suppress(MalformedError):
        return rules_named(variant)
    tag = "Variant" if variant else "GameType"
    if value := entry.tags.get(tag, "").strip():
        for rules in _every_game():
            if rules.dialect.answers_to(tag, value):
                return rules
    if variant:
        with blaming(entry.line_of(tag), tag):
            rules_named(variant)  # For its error, which lists the games.
    return None


def _refuse_foreign_type(entry: Entry) -> None:
    """Only once the first game has failed, in which this tag has never meant anything."""
    if value := entry.tags.get("GameType"):
        cause = about("GameType", _UNKNOWN.given(name=quoted(value)))
        raise MalformedError(at_line(entry.line_of("GameType"), cause))


def _every_game() -> Iterator[Rules]:
    return (rules_named(listing.names[0]) for listing in LISTINGS)


def _guessable(entry: Entry) -> Iterator[Rules]:
    """With no position, only each game's usual board, and no game whose start is drawn by lot."""
    if entry.tags.get("FEN"):
        yield from _every_game()
        return
    folders = set()
    for listing, rules in zip(LISTINGS, _every_game(), strict=True):
        starts = (rules.drawn_start(seed).pieces for seed in range(2))
        if listing.folder not in folders and all(each == rules.start().pieces for each in starts):
            yield rules
        folders.add(listing.folder)

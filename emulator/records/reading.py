"""From a text or a file to a game: picks a record, and finds out which game it is of."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain

from emulator.records.errors import LimitError, about, at_line, located
from emulator.records.parsing import RecordParser
from emulator.records.record_file import RecordFile
from emulator.records.splitting import KNOWN_TAGS, Record
from emulator.records.tokens import Kind
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted
from firmware_sim.games import FIRST_GAME, LISTINGS, rules_named

_SEVEN_TAG_ROSTER = {"Event", "Site", "Date", "Round", "White", "Black", "Result"}
_TELLING_TOKENS = 16
"""So many tokens are enough to tell which game a record is of."""
_SAMPLE = 200
_WEIGHTS = {Kind.MOVE: 1, Kind.SQUARE: 1, Kind.WORD: -1}

_NO_GAME = Text("it holds no game: there are no tags, and no moves such as e1-d2 or Nf3")
_SEVERAL = Text("it holds {count} games; pick one from 1 to {count}")
_NO_SUCH_GAME = Text("there is no game {pick}: the last is game {count}")
_AMBIGUOUS = Text(
    "the record could be one of {names}; name the game with --game, or in a Variant tag"
)
_UNKNOWN = Text("unknown game {name}")


class SeveralGamesError(MalformedError):
    def __init__(self, records: RecordFile) -> None:
        super().__init__(_SEVERAL.given(count=len(records)))
        self.records = records


def read_game(
    text: str, pick: int | None = None, game: str | None = None, preferred: str | None = None
) -> Game:
    """The game in a text. The arguments are those of `pick_record` and `read_record`."""
    return read_record(pick_record(RecordFile.of_text(text), pick), game, preferred)


def pick_record(file: RecordFile, pick: int | None) -> Record:
    """The record of this number, counting from 1, or else the only one."""
    if not file:
        raise MalformedError(_NO_GAME)
    if pick is None and len(file) > 1:
        raise SeveralGamesError(file)
    if pick is not None and not 1 <= pick <= len(file):
        raise MalformedError(_NO_SUCH_GAME.given(pick=pick, count=len(file)))
    return file[(pick or 1) - 1]


def read_record(record: Record, game: str | None = None, preferred: str | None = None) -> Game:
    """The game that a record holds, or an InputError that says where its first fault is.

    `game` is the name of the game if the record gives none. `preferred` only settles a doubt.
    """
    record.check_tags()
    if rules := _named_by_tags(record) or (game and rules_named(game)):
        found = RecordParser(record, rules).parse()
    else:
        found = _only_reading(_attempts(record, preferred))
    if not (record.tags or found.moves):
        raise MalformedError(_NO_GAME)
    return found


def likely_parser(record: Record, game: str | None = None) -> RecordParser:
    """The parser for the game that a record seems to be of, going by its first moves."""
    if rules := _named_by_tags(record) or (game and rules_named(game)):
        return RecordParser(record, rules)
    return _attempts(record, None, _TELLING_TOKENS)[0].parser


def is_record_file(file: RecordFile) -> bool:
    """Whether it is blank or begins with a game, even a faulty one, and is no other document."""
    if not file:
        return True
    first = file.skim(0)
    if first.text.lstrip().startswith("[") and first.tags.keys() & KNOWN_TAGS:
        return True
    with suppress(InputError):
        attempt = _attempts(first, None, _TELLING_TOKENS)[0]
        is_tagged = bool(first.tags.keys() & KNOWN_TAGS)
        return bool(attempt.legal_moves) or (is_tagged and bool(read_record(first)))
    return False


# Which game it is. docs/records.md gives the order.


class _Attempt:
    """A record, parsed as one game. It has either a `game` or an `error`."""

    def __init__(self, record: Record, rules: Rules, most_tokens: int | None) -> None:
        self.rules = rules
        self.parser = RecordParser(record, rules)
        self.game: Game | None = None
        self.error: InputError | None = None
        self._position = record.tags.get("FEN", "")
        try:
            self.game = self.parser.parse(most_tokens)
        except LimitError:
            raise
        except InputError as error:
            self.error = error

    @property
    def legal_moves(self) -> list[str]:
        return self.parser.main_line.legal_moves if self.parser.main_line else []

    def likelihood(self) -> tuple[bool, int]:
        """How much a faulty record looks like one of this game: its position, then its moves."""
        if not self.parser.main_line:
            return self.rules.notation.resembles_position(self._position), 0
        sample = self.parser.tokens[:_SAMPLE]
        spelling = sum(_WEIGHTS.get(token.kind, 0) * len(token.text) for token in sample)
        legal = sum(map(len, self.legal_moves))
        # One square is a legal first move in many a game, so it speaks only for plain PGN's.
        is_chance = legal <= 2 and self.rules.dialect.naming_tags
        return True, spelling + (0 if is_chance else legal)


def _named_by_tags(record: Record) -> Rules | None:
    """The game that a `Variant` or `GameType` tag names, if one does."""
    variant = record.tags.get("Variant", "").strip()
    with suppress(MalformedError):
        return rules_named(variant)
    tag = "Variant" if variant else "GameType"
    if not (value := record.tags.get(tag, "").strip()):
        return None
    with located(record.line_of(tag), tag):
        named = (rules for rules in _every_game() if rules.dialect.answers_to(tag, value))
        # For an unknown variant, `rules_named` raises the error that lists the games.
        return next(named, None) or (rules_named(variant) if variant else None)


def _attempts(
    record: Record, preferred: str | None, most_tokens: int | None = None
) -> list[_Attempt]:
    """For a record that names no game: the attempts that read it, or the likeliest failure."""

    @cache
    def attempt(name: str) -> _Attempt:
        return _Attempt(record, rules_named(name), most_tokens)

    first, roster = attempt(FIRST_GAME), record.tags.keys() & _SEVEN_TAG_ROSTER
    if first.game and first.game.moves:
        return [first]
    has_only_tags = first.game and not record.tags.get("FEN")
    is_plain_pgn = roster == _SEVEN_TAG_ROSTER or (roster and has_only_tags)
    pgn_owners = (each.name for each in _every_game() if not each.dialect.naming_tags)
    favoured = [*(pgn_owners if is_plain_pgn else ()), FIRST_GAME]
    if reader := next((each for each in map(attempt, favoured) if each.game), None):
        return [reader]

    def is_convincing(each: _Attempt) -> bool:
        """A bare "33-31" is a result in Reversi, but may as well be a move of another game."""
        return bool(each.game and (each.game.moves or record.tags.get("FEN")))

    if preferred and is_convincing(attempt(preferred)):
        return [attempt(preferred)]
    if value := record.tags.get("GameType"):
        cause = about("GameType", _UNKNOWN.given(name=quoted(value)))
        raise MalformedError(at_line(record.line_of("GameType"), cause))
    names = chain([FIRST_GAME], favoured, filter(None, [preferred]), _guessable(record))
    every = list(map(attempt, dict.fromkeys(names)))
    failed = (each for each in every if each.error)
    return list(filter(is_convincing, every)) or [max(failed, key=_Attempt.likelihood)]


def _only_reading(attempts: list[_Attempt]) -> Game:
    """The game of the one attempt. Raises if it has failed, or if there are several."""
    if len(attempts) > 1:
        names = ", ".join(attempt.rules.name for attempt in attempts)
        raise MalformedError(_AMBIGUOUS.given(names=names))
    attempt = attempts[0]
    if doubt := attempt.rules.dialect.doubt_if_unnamed(attempt.legal_moves):
        raise MalformedError(doubt)
    if attempt.error:
        raise attempt.error
    assert attempt.game
    return attempt.game


def _every_game() -> Iterator[Rules]:
    return (rules_named(listing.names[0]) for listing in LISTINGS)


def _guessable(record: Record) -> Iterator[str]:
    """The games to try for a record that names none.

    With no position, they are only each game's usual board, and none whose start is drawn by lot.
    """
    folders = set()
    for listing, rules in zip(LISTINGS, _every_game(), strict=True):
        starts = (rules.drawn_start(seed).pieces for seed in range(2))
        is_usual = listing.folder not in folders
        if record.tags.get("FEN") or (is_usual and all(s == rules.start().pieces for s in starts)):
            yield rules.name
        folders.add(listing.folder)

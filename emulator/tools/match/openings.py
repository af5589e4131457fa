"""Where a match's games begin: after random moves, or as a file says."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from emulator.records.errors import about
from emulator.records.reading import read_game, read_record
from emulator.records.record_file import RecordFile
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text

_EPD_OPERATIONS = re.compile(r"\s+[a-z][a-z0-9]+\s[^;]*;.*")
_LABEL = re.compile(r"^[0-9]+\s+(?=\S)")

_EMPTY = Text("it holds no opening")
_UNUSABLE = Text("cannot take openings from {path}: {cause}")
_GAME = Text("game {number}")
_LINE = Text("line {number}")
_OTHER_GAME = Text("{place} is {found}, not {game}")
_DECIDED = Text("{place} is already decided")


class Opening(NamedTuple):
    start: Position
    moves: tuple[Move, ...] = ()


def read_openings(
    path: Path, rules: Rules, count: int, chance: Random, encoding: str | None = None
) -> list[Opening]:
    """Up to `count` openings, in random order. The others are not even checked."""
    try:
        file = RecordFile.read(path, encoding)
        written = list(_written(file))
        if not written:
            raise MalformedError(_EMPTY)
        chance.shuffle(written)
        return [_opening(rules, file, *each) for each in written[:count]]
    except MalformedError as error:
        raise MalformedError(_UNUSABLE.given(path=path, cause=error.cause)) from None


def _written(file: RecordFile) -> Iterator[tuple[Text, int | str]]:
    """The indices of records, or else lines, each with the place where it stands."""
    if file and file.skim(0).text.lstrip().startswith("["):
        for index in range(len(file)):
            yield _GAME.given(number=index + 1), index
        return
    text = "".join(record.text for record in file)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#"):
            yield _LINE.given(number=number), line


def _game(rules: Rules, file: RecordFile, written: int | str) -> Game:
    if isinstance(written, int):
        return read_record(file[written], rules.name)
    first_word = written.split()[0]
    if "[" not in first_word and ("/" in first_word or ":" in first_word):
        return Game(rules, rules.notation.parse_position(_EPD_OPERATIONS.sub("", written)))
    return read_game(_LABEL.sub("", written), None, rules.name)


def _opening(rules: Rules, file: RecordFile, place: Text, written: int | str) -> Opening:
    try:
        game = _game(rules, file, written)
    except InputError as error:
        raise MalformedError(about(place, error.cause)) from None
    if game.rules.name != rules.name:
        raise MalformedError(_OTHER_GAME.given(place=place, found=game.rules.name, game=rules.name))
    if rules.outcome(game.position):
        raise MalformedError(_DECIDED.given(place=place))
    return Opening(game.positions[0], tuple(move for move in game.moves[: game.ply] if move.path))


def opened_game(
    rules: Rules, openings: Sequence[Opening], number: int, random_moves: int, seed: int
) -> Game:
    """A game with the opening of this number, and then so many random moves for each side.

    No random move ends the game, and the last one allows no win at once if it has the choice.
    """
    if openings:
        start, moves = openings[number % len(openings)]
    else:  # The seats decide who begins, so only the pieces are left to the draw.
        start, moves = rules.start() if len(rules.openers) > 1 else rules.drawn_start(seed), ()
    game, chance = Game(rules, start), Random(seed)
    for move in moves:
        game.play(move)
    for plies_left in reversed(range(random_moves * len(rules.sides))):
        legal = sorted(rules.legal_moves(game.position), key=lambda move: (move.path, move.choice))
        harmless = [move for move in legal if not rules.outcome(rules.play(game.position, move))]
        while harmless:
            harmless.remove(move := chance.choice(harmless))
            if plies_left or not (
                harmless and _wins_at_once(rules, rules.play(game.position, move))
            ):
                game.play(move)
                break
    return game


def _wins_at_once(rules: Rules, position: Position) -> bool:
    outcomes = (rules.outcome(rules.play(position, move)) for move in rules.legal_moves(position))
    return any(outcome and outcome.winner is position.turn for outcome in outcomes)

"""Opening a record that is named on the command line."""

from dataclasses import astuple
from pathlib import Path

import click

from emulator.records.faults import about
from emulator.records.reading import SeveralGamesError, read_game, read_record_file
from emulator.records.splitting import Entry
from emulator.records.summary import summary
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text
from firmware_sim.games import rules_named

_MOST_LISTED = 20

_PICK_ONE = Text("{cause} with --pick N{games}", "{cause} mit --pick N{games}")
_OTHER_GAME = Text(
    "{path} is a game of {found}, not of {expected}",
    "{path} ist eine Partie {found}, nicht {expected}",
)

PICK_OPTION = click.Option(
    ["--pick"], type=click.IntRange(min=1), metavar="N", help="Which game of a file with several."
)


def open_record(path: Path, pick: int | None, game: str | None = None) -> Game:
    expected = rules_named(game).name if game is not None else None
    try:
        record = read_game(read_record_file(path), pick, expected)
    except SeveralGamesError as error:
        listed = enumerate(error.entries[:_MOST_LISTED], start=1)
        games = "".join(f"\n  {number}: {_title(entry, expected)}" for number, entry in listed)
        raise MalformedError(about(path, _PICK_ONE.given(cause=error.cause, games=games))) from None
    except InputError as error:
        raise type(error)(about(path, error.cause)) from None
    if expected and record.rules.name != expected:
        cause = _OTHER_GAME.given(path=path, found=record.rules.name, expected=expected)
        raise MalformedError(cause)
    return record


def _title(entry: Entry, game: str | None) -> str:
    *words, moves = astuple(summary(entry, game))
    return ", ".join(filter(None, words)) + f" ({moves})" * bool(moves)

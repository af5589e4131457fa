"""Opening a record that is named on the command line."""

from pathlib import Path

import click

from emulator.records.reading import SeveralGamesError, read_game, read_record_file
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named

_MOST_LISTED = 20

PICK_OPTION = click.Option(
    ["--pick"], type=click.IntRange(min=1), metavar="N", help="Which game of a file with several."
)


def open_record(path: Path, pick: int | None, game: str | None = None) -> Game:
    expected = rules_named(game).name if game is not None else None
    try:
        record = read_game(read_record_file(path), pick, expected or "halma")
    except SeveralGamesError as error:
        listed = enumerate(error.titles[:_MOST_LISTED], start=1)
        games = "".join(f"\n  {number}: {title}" for number, title in listed)
        raise MalformedError(f"{path}: {error} with --pick N{games}") from None
    except (MalformedError, IllegalMoveError) as error:
        raise type(error)(f"{path}: {error}") from None
    if expected and record.rules.name != expected:
        raise MalformedError(f"{path} is a game of {record.rules.name}, not of {expected}")
    return record

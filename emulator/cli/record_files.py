"""Opening a record that is named on the command line."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from emulator.records.reading import SeveralGamesError, read_game, read_record_file
from firmware_sim.errors import IllegalMoveError, MalformedError
from firmware_sim.game import Game
from firmware_sim.halma.variants import variant_named

_MOST_LISTED = 20

PICK_OPTION = click.Option(
    ["--pick"], type=click.IntRange(min=1), metavar="N", help="Which game of a file with several."
)


def open_record(path: Path, pick: int | None, game: str | None = None) -> Game:
    expected = variant_named(game).name if game is not None else None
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


def check_writable(path: Path | None, sparing: Iterable[Path | None] = ()) -> None:
    """Refuse now what would fail after hours of play, or would replace a file that is needed."""
    if path is None:
        return
    target = path.resolve()
    if target in (other.resolve() for other in sparing if other):
        raise MalformedError(f"cannot write {path}: it is in use here, and would be lost")
    if not path.exists() and not target.parent.is_dir():
        raise MalformedError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else target.parent, os.W_OK):
        raise MalformedError(f"cannot write {path}: no permission")

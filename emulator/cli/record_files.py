"""Opening and saving a record that is named on the command line."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

import click

from emulator.device.device import Device
from emulator.records.faults import about
from emulator.records.reading import SeveralGamesError, read_game, read_record_file
from emulator.records.splitting import Entry
from emulator.records.summary import summary
from emulator.storage import files
from firmware_sim.core.errors import FailureError, InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text
from firmware_sim.games import rules_named

_MOST_LISTED = 20

_PICK_ONE = Text("{cause} with --pick N{games}")
_OTHER_GAME = Text("{path} is a game of {found}, not of {expected}")
_RESCUED = Text("{cause}; the game is in {place}")
_UNSAVED = Text("{cause}; nothing was saved, and {path} is as it was")
_SPELT_OUT = Text("{cause}; this is the game:\n{record}")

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


@contextmanager
def saving(device: Device, path: Path) -> Iterator[None]:
    wanted = True
    try:
        yield
    except MalformedError as error:
        wanted = not path.exists()  # A script that broke off must not cost a whole record.
        if wanted:
            raise
        raise MalformedError(_UNSAVED.given(cause=error.cause, path=path)) from None
    finally:
        if wanted:
            _save(device.save_record(), path)


def _save(record: str, path: Path) -> None:
    try:
        files.write_text(path, record)
    except OSError as error:
        cause = files.CANNOT_WRITE.given(path=path, reason=files.reason_of(error))
        raise FailureError(_rescued(record, cause)) from None


def _rescued(record: str, cause: Text) -> Text:
    try:
        with tempfile.NamedTemporaryFile(prefix="m800-", suffix=".pgn", delete=False) as spare:
            spare.write(record.encode(errors="replace"))
    except OSError:
        return _SPELT_OUT.given(cause=cause, record=record.rstrip())
    return _RESCUED.given(cause=cause, place=spare.name)

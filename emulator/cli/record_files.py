"""Opening and saving a record that is named on the command line."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from emulator.cli.messages import warn_on_stderr
from emulator.device.device import Device
from emulator.records.errors import about
from emulator.records.listing import summary
from emulator.records.reading import SeveralGamesError, pick_record, read_record
from emulator.records.record_file import RecordFile, codec_named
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
ENCODING_OPTION = click.Option(
    ["--encoding"],
    metavar="NAME",
    callback=lambda _context, _option, name: None if name is None else codec_named(name),
    help="That of the records, such as windows-1250, where it is guessed wrongly.",
)


def open_record(
    path: Path, pick: int | None, game: str | None = None, encoding: str | None = None
) -> Game:
    expected = rules_named(game).name if game is not None else None
    try:
        record = pick_record(RecordFile.read(path, encoding), pick)
        opened = read_record(record, expected)
    except SeveralGamesError as error:
        listed = range(len(error.records))[:_MOST_LISTED]
        games = "".join(f"\n  {i + 1}: {_title(error.records, i, expected)}" for i in listed)
        raise MalformedError(about(path, _PICK_ONE.given(cause=error.cause, games=games))) from None
    except InputError as error:
        raise type(error)(about(path, error.cause)) from None
    if expected and opened.rules.name != expected:
        cause = _OTHER_GAME.given(path=path, found=opened.rules.name, expected=expected)
        raise MalformedError(cause)
    if record.encoding_note:
        warn_on_stderr(about(path, record.encoding_note))
    return opened


def _title(file: RecordFile, index: int, game: str | None) -> str:
    *words, moves = summary(file, index, game)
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

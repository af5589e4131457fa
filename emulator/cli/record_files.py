"""Opening and saving a record that is named on the command line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from emulator.cli.messages import warn_on_stderr
from emulator.device.device import Device
from emulator.device.memory import Memory
from emulator.progress.log import progress_beside
from emulator.records.errors import about
from emulator.records.listing import summary
from emulator.records.reading import SeveralGamesError, pick_record, read_record
from emulator.records.record_file import RecordFile, codec_named
from emulator.records.saving import RECORD_FILE, rescued, save_game, spelt_out
from emulator.records.writing import format_record, game_identity
from emulator.storage import files
from firmware_sim.core.errors import FailureError, InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text
from firmware_sim.games import rules_named

_MOST_LISTED = 20
_JSON = re.compile(rb'\s*\{\s*"')

_PICK_ONE = Text("{cause} with --pick N{games}")
_OTHER_GAME = Text("{path} is a game of {found}, not of {expected}")
_UNSAVED = Text("{cause}; nothing was saved, and {path} is as it was")
_NOWHERE = Text("neither the memory nor the archive could be written")
_NO_FILE = Text("--memory needs an ordinary file, which {path} is not")
_IS_PROGRESS = Text("{path} is where progress is kept; give the memory another name")
_NO_MEMORY = Text("{path} holds game records, so it cannot be the memory; --load opens it")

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


def check_memory(path: Path) -> None:
    """Refuse what is no memory file, and must not be set aside as a damaged one."""
    if path.exists() and not path.is_file():
        raise MalformedError(_NO_FILE.given(path=path))
    if files.real_path(path) == progress_beside(path):
        raise MalformedError(_IS_PROGRESS.given(path=path))
    with suppress(OSError):  # The memory deals with a file that is missing or unreadable.
        head = files.read_head(path)
        if head.strip() and not _JSON.match(head) and RECORD_FILE.begins(head):
            raise MalformedError(_NO_MEMORY.given(path=path))


@contextmanager
def saving_on_exit(
    device: Device, memory: Memory | None, path: Path | None, encoding: str | None
) -> Iterator[None]:
    """However the block ends, save the game to `path` and switch the device off.

    If a game is then in no file, it fails with that game's record in the message.
    """
    try:
        yield
    except MalformedError as error:
        if not (path and path.exists()):
            raise
        # A script that broke off must not cost a whole record.
        cause, path = _UNSAVED.given(cause=error.cause, path=path), None
        raise MalformedError(cause) from None
    finally:
        game, failure = device.game.original, None
        if path:
            failure = _save(device, path, memory.archive_folder if memory else None, encoding)
        device.close()
        lost = memory.retry_archiving() if memory else []
        for each in lost:
            if not (path and game_identity(each) == game_identity(game.whole_copy())):
                if failure:
                    warn_on_stderr(failure)
                failure = spelt_out(format_record(each), _NOWHERE)
        if failure:
            raise FailureError(failure)


def _save(device: Device, path: Path, archive: Path | None, encoding: str | None) -> Text | None:
    """Return why the game could not be saved, and where it is instead."""
    game = device.game.original
    try:
        saved = save_game(game, path, archive, encoding)
    except FailureError as error:
        return rescued(format_record(game), error.cause)
    device.mark_saved(game, saved.key)
    if saved.remark:
        warn_on_stderr(saved.remark)
    return None

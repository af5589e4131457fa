"""The battery-backed memory: a file for the device's state, with the archive and progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import filelock
import platformdirs

from emulator.progress.log import ProgressLog, progress_beside
from emulator.records.archive import archive_game
from emulator.records.writing import game_identity
from emulator.storage import files
from emulator.storage.background_file import BackgroundFile, pending_beside
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text

MOST_BYTES = 200_000_000
"""Room for the largest record, with its comments."""

_OTHER_COPY = Text(
    "another copy of m800 is using {path}, so this one will not change it; "
    "this game goes to {archive} on exit"
)
_SET_ASIDE = Text("cannot use {path}: {reason}. Starting fresh; it is kept as {kept}")
_MEMORY_NOT_KEPT = Text("cannot keep the memory in {path}: {reason}. Play goes on")
_GAME_NOT_KEPT = Text("cannot keep the game in {path}: {reason}. Play goes on")

_State = TypeVar("_State")


def default_memory_path() -> Path:
    return platformdirs.user_data_path("m800-emulator", appauthor=False) / "memory.json"


def archive_beside(memory: Path) -> Path:
    return files.real_path(memory).with_name("m800-archive")


def read_memory(path: Path, parse: Callable[[str], _State]) -> _State:
    """The newest state that is whole."""
    with suppress(OSError, MalformedError):
        return parse(files.read_text(pending_beside(files.real_path(path)), MOST_BYTES))
    return parse(files.read_text(path, MOST_BYTES))


class Memory:
    """The memory file and the archive, for one running device.

    Trouble with the disk never stops play: it is reported once, through `warn`.
    """

    def __init__(
        self, path: Path, warn: Callable[[Text], None], *, in_background: bool = False
    ) -> None:
        self.path = files.real_path(path)
        self.archive_folder = archive_beside(path)
        self.progress_log = ProgressLog(progress_beside(path), warn)
        self.is_current = False
        """Whether the file holds the state that was last written."""
        self._unarchived: dict[str, Game] = {}
        """The games that the archive could not take, by their identity."""
        self._warn = warn
        self._written = ""
        self._background = BackgroundFile(self.path) if in_background else None
        self._has_warned_of_disk = False
        self._postponed: list[Callable[[], None]] | None = None
        self._lock = filelock.FileLock(f"{self.path}.lock", timeout=0)
        self._may_write = self._take_lock()

    def recall(self, parse: Callable[[str], _State]) -> _State | None:
        """What `parse` makes of the file. A file that it refuses is never written over."""
        try:
            return read_memory(self.path, parse)
        except FileNotFoundError:
            pass
        except MalformedError as error:
            self._set_aside(error.cause)
        except OSError as error:
            self._may_write = False
            self._warn_of_disk(error)
        return None

    @contextmanager
    def only_on_success(self) -> Iterator[None]:
        """Postpone all writing to the end of the block. If that fails, nothing is ever written."""
        self._postponed = []
        yield
        postponed, self._postponed = self._postponed, None
        for writing in postponed:
            writing()

    def write(self, text: str) -> None:
        self._do(lambda: self._write(text))

    def archive(self, game: Game) -> None:
        """Keep a game in the archive, unless it is there already."""
        self._do(lambda: self._archive(game))

    def retry_archiving(self) -> list[Game]:
        """Try again what the archive could not take, and return the games that it still cannot."""
        waiting, self._unarchived = self._unarchived, {}
        for game in waiting.values():
            self._archive(game)
        return list(self._unarchived.values())

    def flush(self) -> None:
        """Wait for the disk, so that `is_current` is certain. Later writes wait for it too."""
        if self._background:
            self._background.close()
            if self._background.error:
                self.is_current = False
                self._warn_of_disk(self._background.error)
            self._background = None

    def close(self) -> None:
        self.flush()
        self._may_write = False
        self._lock.release()

    def _do(self, writing: Callable[[], None]) -> None:
        if self._postponed is None:
            writing()
        else:
            self._postponed.append(writing)

    def _write(self, text: str) -> None:
        if self.is_current and text == self._written:
            return
        self.is_current = False
        if not self._may_write:
            return
        try:
            if self._background and not self._background.error:
                files.refuse_read_only(self.path)
                self._background.write(text)
            else:  # After a failure too, so that it is known which state the file holds.
                self._write_now(text)
            self.is_current, self._written = True, text
        except OSError as error:
            self._warn_of_disk(error)

    def _write_now(self, text: str) -> None:
        if self._background:
            self._background.close()
        files.write_text(self.path, text)
        files.remove(pending_beside(self.path))

    def _archive(self, game: Game) -> None:
        try:
            archive_game(self.archive_folder, game)
        except OSError as error:
            self._unarchived[game_identity(game)] = game
            self._warn_of_disk(error, _GAME_NOT_KEPT.given(path=self.archive_folder))

    def _take_lock(self) -> bool:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except filelock.Timeout:
            self._warn(_OTHER_COPY.given(path=self.path, archive=self.archive_folder))
        except OSError as error:
            self._warn_of_disk(error)
        return self._lock.is_locked

    def _set_aside(self, reason: Text) -> None:
        """Rename a file that cannot be used, so that it is not written over, and say so."""
        kept = self.path
        if self._may_write:
            try:
                aside = files.unused_path(self.path.parent, f"{self.path.name}.unreadable", "")
                kept = self.path.rename(aside)
            except OSError:
                self._may_write = False
        self._warn(_SET_ASIDE.given(path=self.path, reason=reason, kept=kept))

    def _warn_of_disk(self, error: OSError, warning: Text | None = None) -> None:
        if not self._has_warned_of_disk:
            self._has_warned_of_disk = True
            warning = warning or _MEMORY_NOT_KEPT.given(path=self.path)
            self._warn(warning.given(reason=files.reason_of(error)))

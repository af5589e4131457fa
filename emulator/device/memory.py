"""The battery-backed memory: one file for the device's state, and an archive of games beside it."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import filelock
import platformdirs

from emulator import files
from firmware_sim.core.errors import MalformedError

MOST_CHARACTERS = 16_000_000

_State = TypeVar("_State")


def default_memory_path() -> Path:
    return platformdirs.user_data_path("m800-emulator", appauthor=False) / "memory.json"


def archive_beside(memory: Path) -> Path:
    return memory.resolve().with_name("m800-archive")


class Memory:
    """Trouble with the disk never stops play: it is reported once, through `warn`."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path.resolve()
        self.archive_folder = archive_beside(path)
        self.is_current = False
        """Whether the file holds the state that was last written."""
        self._warn = warn
        self._has_warned_of_disk = False
        self._postponed: list[Callable[[], None]] | None = None
        self._lock = filelock.FileLock(f"{self.path}.lock", timeout=0)
        self._may_write = self._take_lock()

    def recall(self, parse: Callable[[str], _State]) -> _State | None:
        """What `parse` makes of the file. A file that it refuses is never written over."""
        try:
            return parse(files.read_text(self.path, MOST_CHARACTERS))
        except FileNotFoundError:
            pass
        except MalformedError as error:
            self._set_aside(str(error))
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

    def archive(self, record: str, identity: str) -> None:
        """Keep a game's record, unless one with the same identity is there already."""
        self._do(lambda: self._archive(record, identity))

    def close(self) -> None:
        self._may_write = False
        self._lock.release()

    def _do(self, writing: Callable[[], None]) -> None:
        if self._postponed is None:
            writing()
        else:
            self._postponed.append(writing)

    def _write(self, text: str) -> None:
        self.is_current = False
        if not self._may_write:
            return
        try:
            # A press is shown only once this is done, and a busy disk can take longer than a frame.
            files.write_text(self.path, text, wait_for_disk=False)
            self.is_current = True
        except OSError as error:
            self._warn_of_disk(error)

    def _archive(self, record: str, identity: str) -> None:
        digest = hashlib.sha256(identity.encode()).hexdigest()[:10]
        try:
            self.archive_folder.mkdir(parents=True, exist_ok=True)
            if not any(self.archive_folder.glob(f"*-{digest}.pgn")):
                name = f"{files.time_stamp()}-{digest}.pgn"
                files.write_text(self.archive_folder / name, record)
        except OSError as error:
            self._warn_of_disk(error, f"the game in {self.archive_folder}")

    def _take_lock(self) -> bool:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except filelock.Timeout:
            self._warn(
                f"another copy of m800 is using {self.path}, so this one will not change it; "
                f"this game goes to {self.archive_folder} on exit"
            )
        except OSError as error:
            self._warn_of_disk(error)
        return self._lock.is_locked

    def _set_aside(self, reason: str) -> None:
        kept = self.path
        if self._may_write:
            try:
                aside = files.unused_path(self.path.parent, f"{self.path.name}.unreadable", "")
                kept = self.path.rename(aside)
            except OSError:
                self._may_write = False
        self._warn(f"cannot use {self.path}: {reason}. Starting fresh; it is kept as {kept}")

    def _warn_of_disk(self, error: OSError, what: str = "") -> None:
        if not self._has_warned_of_disk:
            self._has_warned_of_disk = True
            what = what or f"the memory in {self.path}"
            self._warn(f"cannot keep {what}: {error.strerror}. Play goes on")

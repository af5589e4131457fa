"""The battery-backed memory: one file for the device's state, and an archive of games beside it."""

import hashlib
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import filelock
import platformdirs

from emulator import files
from firmware_sim.errors import MalformedError

MOST_CHARACTERS = 16_000_000

_State = TypeVar("_State")


def default_memory_path() -> Path:
    return platformdirs.user_data_path("m800-emulator", appauthor=False) / "memory.json"


class Memory:
    """Trouble with the disk never stops play: it is reported once, through `warn`."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path.resolve()
        self.archive_folder = self.path.with_name("m800-archive")
        self.is_current = False
        """Whether the file holds the state that was last written."""
        self._warn = warn
        self._has_warned_of_disk = False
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

    def write(self, text: str) -> None:
        self.is_current = self._may_write and self._try_writing(self.path, text)

    def archive(self, record: str, identity: str) -> None:
        """Keep a game's record, unless one with the same identity is there already."""
        digest = hashlib.sha256(identity.encode()).hexdigest()[:10]
        try:
            self.archive_folder.mkdir(parents=True, exist_ok=True)
            if not any(self.archive_folder.glob(f"*-{digest}.pgn")):
                name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{digest}.pgn"
                files.write_text(self.archive_folder / name, record)
        except OSError as error:
            self._warn_of_disk(error)

    def close(self) -> None:
        self._may_write = False
        self._lock.release()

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

    def _try_writing(self, path: Path, text: str) -> bool:
        try:
            files.write_text(path, text)
        except OSError as error:
            self._warn_of_disk(error)
            return False
        return True

    def _warn_of_disk(self, error: OSError) -> None:
        if not self._has_warned_of_disk:
            self._has_warned_of_disk = True
            self._warn(f"cannot keep the memory in {self.path}: {error.strerror}. Play goes on")

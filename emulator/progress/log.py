"""The progress file: JSON Lines, which are only ever added to.

Nothing in it is rewritten. So two copies of the program cannot undo each other's entries, and
damage costs only the lines that it touches.
"""

import os
from collections.abc import Callable
from pathlib import Path

import filelock
import msgspec

from emulator.progress.entries import FORMAT, Entry
from emulator.storage import files
from firmware_sim.core.texts import Text, plural

_MOST_BYTES = 200_000_000
_LOCK_SECONDS = 0.5

_NOT_KEPT = Text("cannot keep your progress in {path}: {reason}. Play goes on")
_LOCKED = Text("another program is holding it")
_DAMAGED = plural(
    "line {line} of {path} is damaged, and is left out of your progress",
    "{count} lines of {path} are damaged, and are left out of your progress; the first is {line}",
)
_NEWER = Text("{path} has entries from a newer version of m800, which are kept but not shown")

_DECODER: "msgspec.json.Decoder[Entry]" = msgspec.json.Decoder(Entry)
_BOM = "\ufeff".encode()
_SIGNS_OF_DAMAGE = msgspec.DecodeError, UnicodeError, RecursionError


class _Header(msgspec.Struct):
    format: int


def progress_beside(memory: Path) -> Path:
    return files.real_path(memory).with_name("m800-progress.jsonl")


class ProgressLog:
    """Reads the progress file and adds to it.

    Trouble with the disk never stops play: each kind is reported once, through `warn`.
    """

    def __init__(self, path: Path, warn: Callable[[Text], None]) -> None:
        self.path = path
        self._warn = warn
        self._warned: set[Text] = set()
        self._unwritten: list[Entry] = []
        self._version: tuple[int, int] | None = None
        self._lock = filelock.FileLock(f"{path}.lock", timeout=_LOCK_SECONDS)

    def add(self, entry: Entry) -> None:
        """Append an entry and wait for the disk. One that fails is tried again with the next."""
        self._unwritten.append(entry)
        self.flush()

    def flush(self) -> None:
        if not self._unwritten:
            return
        lines = b"".join(msgspec.json.encode(entry) + b"\n" for entry in self._unwritten)
        try:
            files.refuse_read_only(self.path)
            with self._lock, self.path.open("a+b", buffering=0) as stream:
                is_unchanged = files.version_of(self.path) == self._version
                if stream.seek(0, os.SEEK_END):
                    stream.seek(-1, os.SEEK_END)
                    if stream.read(1) != b"\n":  # A power cut has left half a line.
                        lines = b"\n" + lines
                files.append(stream, lines)
                self._unwritten.clear()
                if is_unchanged:
                    self._version = files.version_of(self.path)
        except filelock.Timeout:
            self._warn_of_disk(_LOCKED)
        except OSError as error:
            self._warn_of_disk(files.reason_of(error))

    def read_if_changed(self) -> list[Entry] | None:
        """All entries, or None if nothing but `add` has changed the file since the last call."""
        try:
            version = files.version_of(self.path)
            if version in (None, self._version):
                return None
            self._version = version
            with self.path.open("rb") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - _MOST_BYTES, 0))
                data = file.read(_MOST_BYTES)
        except OSError as error:
            self._warn_of_disk(files.reason_of(error))
            return None
        return self._parse(data) + self._unwritten

    def _parse(self, data: bytes) -> list[Entry]:
        entries, damaged = [], []
        for number, line in enumerate(data.removeprefix(_BOM).splitlines(), 1):
            if not line.strip():
                continue
            try:
                if msgspec.json.decode(line, type=_Header).format > FORMAT:
                    self._warn_once(_NEWER)
                else:
                    entries.append(_DECODER.decode(line))
            except _SIGNS_OF_DAMAGE:
                damaged.append(number)
        if damaged:
            self._warn_once(_DAMAGED, count=len(damaged), line=damaged[0])
        return entries

    def _warn_of_disk(self, reason: Text) -> None:
        self._warn_once(_NOT_KEPT, reason=reason)

    def _warn_once(self, warning: Text, **values: object) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self._warn(warning.given(path=self.path, **values))

"""Reading and writing users' files safely."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import IO

from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text, untranslated

NOT_UTF8 = Text("its encoding is not UTF-8; save it again as UTF-8 text")
TOO_LARGE = Text("it is larger than the limit of {megabytes} MB")
CANNOT_WRITE = Text("cannot write {path}: {reason}")

_PAUSES_FOR_A_SCANNER = 0.01, 0.03, 0.1, 0.3
_IN_USE = Text("it is in use here, and would be lost")
_NO_FOLDER = Text("there is no folder {folder}")
_NO_PERMISSION = Text("no permission")
_FILE_IN_THE_WAY = Text("a file is where a folder should be")
_REASONS = {
    errno.EACCES: _NO_PERMISSION,
    errno.EPERM: _NO_PERMISSION,
    errno.ENOENT: Text("No such file or directory"),
    errno.EISDIR: Text("it is a folder"),
    errno.ENOTDIR: _FILE_IN_THE_WAY,
    errno.EEXIST: _FILE_IN_THE_WAY,
    errno.ELOOP: Text("it is a link that leads to itself"),
    errno.ENOSPC: Text("No space left on device"),
    errno.EDQUOT: Text("Disk quota exceeded"),
    errno.EFBIG: Text("File too large"),
    errno.EIO: Text("Input/output error"),
    errno.ENAMETOOLONG: Text("the name is too long"),
    errno.ENOEXEC: Text("it is no program"),
    errno.EROFS: Text("the disk is read-only"),
    errno.EBADF: Text("standard input or output is closed"),
}


def reason_of(error: OSError) -> Text:
    """The system's own words are English whatever the locale."""
    return _REASONS.get(error.errno or 0) or untranslated(error.strerror or str(error))


def real_path(path: Path) -> Path:
    """Unlike `Path.resolve`, it leaves a link to itself for the next system call to refuse."""
    return Path(os.path.realpath(path))


def read_bytes(path: Path, most_bytes: int) -> bytes:
    with path.open("rb") as file:
        is_small = os.fstat(file.fileno()).st_size <= most_bytes
        data = file.read(most_bytes + 1) if is_small else b""  # A pipe has no size.
    if not is_small or len(data) > most_bytes:
        raise MalformedError(TOO_LARGE.given(megabytes=most_bytes // 10**6))
    return data


def read_text(path: Path, most_bytes: int) -> str:
    try:
        return read_bytes(path, most_bytes).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MalformedError(NOT_UTF8) from None


def write_text(path: Path, text: str, *, wait_for_disk: bool = True) -> None:
    with replacing(path, wait_for_disk=wait_for_disk) as file:
        file.write(text.replace("\n", os.linesep).encode(errors="replace"))


@contextmanager
def replacing(path: Path, *, wait_for_disk: bool = True) -> Iterator[IO[bytes]]:
    """Whenever the process is killed, the file holds all of its old content or all of its new.

    That cannot be had for a pipe, a device or a file in a read-only folder, which are written to.
    """
    target = real_path(path)
    refuse_read_only(path)
    if path.exists() and not (path.is_file() and _is_writable(target.parent)):
        content = BytesIO()
        yield content
        path.write_bytes(content.getvalue())
        return
    draft = target.with_name(f".{target.name[:60]}.tmp")
    remove(draft)  # A killed process may have left it.
    try:
        with draft.open("xb") as file:
            yield file
            if wait_for_disk:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        _patiently(lambda: draft.replace(target))
    finally:
        remove(draft)


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def _patiently(change: Callable[[], object]) -> None:
    """Windows neither replaces nor removes a file while a virus scanner or an indexer holds it."""
    for pause in _PAUSES_FOR_A_SCANNER:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def refuse_read_only(path: Path) -> None:
    """The system would let such a file be replaced."""
    if _exists(path) and not _is_writable(path):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)


def check_writable(path: Path | None, sparing: Iterable[Path | None] = ()) -> None:
    """Refuse now what would fail after hours of play, or would replace a file that is needed."""
    if path and (reason := _why_unwritable(path, filter(None, sparing))):
        raise MalformedError(CANNOT_WRITE.given(path=path, reason=reason))


def _why_unwritable(path: Path, sparing: Iterable[Path]) -> Text | None:
    target = real_path(path)
    try:
        exists = _exists(path)
    except OSError as error:
        return reason_of(error)
    if target in map(real_path, sparing):
        return _IN_USE
    if not exists and not target.parent.is_dir():
        return _NO_FOLDER.given(folder=path.parent)
    return None if _is_writable(path if exists else target.parent) else _NO_PERMISSION


def _is_writable(path: Path) -> bool:
    """What is marked read-only is so for root too. Windows marks folders so for other reasons."""
    return os.access(path, os.W_OK) and (os.name == "nt" or bool(path.stat().st_mode & 0o222))


def _exists(path: Path) -> bool:
    """Unlike `Path.exists`, it does not pass over a link to itself."""
    try:
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


def time_stamp() -> str:
    """For file names, which then sort by age."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path

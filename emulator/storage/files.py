"""Reading and writing users' files safely."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text, untranslated

NOT_UTF8 = Text("its encoding is not UTF-8; save it again as UTF-8 text")
TOO_LARGE = Text("it is larger than the limit of {megabytes} MB")
LINE_TOO_LONG = Text("longer than the limit of {limit:,} characters")
CANNOT_WRITE = Text("cannot write {path}: {reason}")

_PAUSES_FOR_A_SCANNER = 0.01, 0.03, 0.1, 0.3
_HEAD_BYTES = 100_000
_OTHER_KIND = Text("it holds something other than {kind}, which would be lost")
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
    """The cause of an error, translatable. The system's own words are always English."""
    return _REASONS.get(error.errno or 0) or untranslated(error.strerror or str(error))


class FileKind(NamedTuple):
    """What a command writes. It may replace a file of this kind, and no other."""

    name: Text
    """To follow "something other than"."""
    begins: Callable[[bytes], object]
    """Whether these are the first bytes of such a file."""
    most_bytes: int | None = None


def real_path(path: Path) -> Path:
    """The path with its links followed.

    Unlike `Path.resolve`, it leaves a link to itself for the next system call to refuse.
    """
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


def bounded_lines(stream: IO[str], longest: int) -> Iterator[str]:
    """The lines as they arrive. Of a longer one, only the first `longest + 1` characters."""
    while line := stream.readline(longest + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(longest)


def write_text(path: Path, text: str, *, wait_for_disk: bool = True) -> None:
    data = text.replace("\n", os.linesep).encode(errors="replace")
    write_bytes(path, data, wait_for_disk=wait_for_disk)


def write_bytes(path: Path, data: bytes, *, wait_for_disk: bool = True) -> None:
    with replacing(path, wait_for_disk=wait_for_disk) as file:
        file.write(data)


def append(stream: IO[bytes], data: bytes) -> None:
    """Add to the end of an unbuffered stream. A file gets all of the data or none."""
    before = os.fstat(stream.fileno())
    try:
        while data:
            data = data[stream.write(data) :]
        if stat.S_ISREG(before.st_mode):
            os.fsync(stream.fileno())
    except OSError:
        with suppress(OSError):
            stream.truncate(before.st_size)
        raise


@contextmanager
def replacing(path: Path, *, wait_for_disk: bool = True) -> Iterator[IO[bytes]]:
    """A stream whose bytes replace the file's when the block ends.

    Whenever the process is killed, the file holds all of its old content or all of its new.

    That cannot be had for a pipe, a device or a file in a read-only folder, which are written to.
    """
    target = real_path(path)
    refuse_read_only(path)
    if path.exists() and not (path.is_file() and _is_writable(target.parent)):
        content = BytesIO()
        yield content
        _write_in_place(path, content.getvalue())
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


def _write_in_place(path: Path, data: bytes) -> None:
    """Overwrite a file. It grows first, so that a full disk leaves it as it was."""
    if not path.is_file():
        path.write_bytes(data)
        return
    with path.open("ab", buffering=0) as stream:
        append(stream, data[path.stat().st_size :])
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


def version_of(path: Path) -> tuple[int, int] | None:
    """What changes whenever a file is written: its size and its time."""
    with suppress(FileNotFoundError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def _patiently(change: Callable[[], object]) -> None:
    """Make a change to a file, and try again for a moment if that is refused.

    Windows neither replaces nor removes a file while a virus scanner or an indexer holds it.
    """
    for pause in _PAUSES_FOR_A_SCANNER:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def refuse_read_only(path: Path) -> None:
    """Raise PermissionError for a read-only file, which the system would let be replaced."""
    if _exists(path) and not _is_writable(path):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)


def check_writable(path: Path, kind: FileKind, sparing: Iterable[Path | None] = ()) -> None:
    """Refuse now what would fail after hours of play, or would destroy a file.

    `sparing` are the files that the command reads.
    """
    reason = _why_unwritable(path, filter(None, sparing)) or why_not_of_kind(path, kind)
    if reason:
        raise MalformedError(CANNOT_WRITE.given(path=path, reason=reason))


def why_not_of_kind(path: Path, kind: FileKind) -> Text | None:
    """Why writing would destroy a file of another kind.

    None if the file is of this kind, or has nothing to lose: it is missing, blank or a pipe.
    """
    if not path.is_file():
        return None
    try:
        if kind.most_bytes and path.stat().st_size > kind.most_bytes:
            return TOO_LARGE.given(megabytes=kind.most_bytes // 10**6)
        head = read_head(path)
    except OSError as error:
        return reason_of(error)
    return _OTHER_KIND.given(kind=kind.name) if head.strip() and not kind.begins(head) else None


def read_head(path: Path) -> bytes:
    """As much of a file's beginning as tells its kind."""
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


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
    """Whether a file or a folder may be written to.

    What is marked read-only is so for root too. Windows marks folders so for other reasons.
    """
    return os.access(path, os.W_OK) and (os.name == "nt" or bool(path.stat().st_mode & 0o222))


def _exists(path: Path) -> bool:
    """Whether the path exists. Unlike `Path.exists`, it raises for a link to itself."""
    try:
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


def time_stamp() -> str:
    """The date and time for a file's name, so that names sort by age."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path

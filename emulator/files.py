"""Reading and writing users' files safely."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any, Literal

from firmware_sim.core.errors import MalformedError

NOT_UTF8 = "its encoding is not UTF-8; save it again as UTF-8 text"


def read_text(path: Path, most_characters: int) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(most_characters + 1)
    except UnicodeDecodeError:
        raise MalformedError(NOT_UTF8) from None
    if len(text) > most_characters:
        raise MalformedError(f"it is longer than the limit of {most_characters:,} characters")
    return text


def write_text(path: Path, text: str, *, wait_for_disk: bool = True) -> None:
    with replacing(path, "t", "utf-8", wait_for_disk=wait_for_disk) as file:
        file.write(text)


@contextmanager
def replacing(
    path: Path, kind: Literal["t", "b"], encoding: str | None = None, *, wait_for_disk: bool = True
) -> Iterator[IO[Any]]:
    """Whenever the process is killed, the file holds all of its old content or all of its new."""
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        with path.open(f"w{kind}", encoding=encoding) as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.tmp")
    draft.unlink(missing_ok=True)  # A killed process may have left it.
    try:
        with draft.open(f"x{kind}", encoding=encoding) as file:
            yield file
            if wait_for_disk:
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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


def time_stamp() -> str:
    """For file names, which then sort by age."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path

"""Reading and writing users' files safely."""

import os
import shutil
from datetime import datetime
from pathlib import Path

from firmware_sim.errors import MalformedError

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
    """Whenever the process is killed, the file holds all of its old text or all of its new."""
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        path.write_text(text, encoding="utf-8")
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.tmp")
    draft.unlink(missing_ok=True)  # A killed process may have left it.
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(text)
            if wait_for_disk:
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def time_stamp() -> str:
    """For file names, which then sort by age."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path

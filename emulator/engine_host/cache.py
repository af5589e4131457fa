"""Keeps compiled engines between runs, so that a bad cache costs time and nothing else.

numba trusts its files, and overlooks changes in the modules that a function calls. So each build
gets a folder named after all that went into it, which is filled in private, sealed with a
checksum, and only then renamed into place.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

_SEAL = "checksum"
_KEEP_SECONDS = 30 * 24 * 60 * 60


def cache_folder(sources: Iterable[Path], toolchain: str) -> Path:
    key = hashlib.sha256(toolchain.encode())
    for source in sorted(sources):
        # Under another path or time stamp, numba would compile again into the sealed folder.
        key.update(os.fsencode(f"{source} {source.stat().st_mtime_ns}") + source.read_bytes())
    root = os.environ.get("M800_CACHE_DIR") or platformdirs.user_cache_dir("m800-emulator", False)
    return Path(root, f"m800-engine-{key.hexdigest()[:16]}")


def is_sound(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """Yield an empty folder to compile into, which then takes the place of `folder`."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix="m800-engine-draft-", dir=folder.parent))
    try:
        yield draft
        with suppress(OSError):  # The engine is compiled; it only will not be kept.
            _publish(draft, folder)
            _remove_old_builds(folder.parent)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _publish(draft: Path, folder: Path) -> None:
    (draft / _SEAL).write_bytes(_checksum(draft))
    if not is_sound(folder):  # Another process may have been quicker.
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)


def _remove_old_builds(root: Path) -> None:
    for build in root.glob("m800-engine-*"):
        if time.time() - build.stat().st_mtime > _KEEP_SECONDS:
            shutil.rmtree(build, ignore_errors=True)


def _checksum(folder: Path) -> bytes:
    checksum = hashlib.sha256()
    for file in sorted(folder.rglob("*.nb[ic]")):
        checksum.update(os.fsencode(file.relative_to(folder)) + file.read_bytes())
    return checksum.hexdigest().encode()

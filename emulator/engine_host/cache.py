"""Keeps the engines' machine code in files, so that a bad cache costs time and nothing else.

numba's own cache trusts its files, overlooks changes in the modules that a function calls, and is
upset by a new time stamp. Here each engine has a folder named after the text of its sources, and
each function a file in it with its own checksum. So a function may compile at any time, and an
interrupted compile leaves only what the next one can use.
"""

import hashlib
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from firmware_sim import jit

_SHARED = "firmware_sim.search"
_PLAIN_PYTHON = ("levels.py", "plain", "reasons")
"""How the names of files begin that compiled code takes nothing from. They may change freely."""

_KEEP_SECONDS = 30 * 24 * 60 * 60
_CHECKSUM_BYTES = hashlib.sha256().digest_size

unwritten: dict[Path, bytes] = {}
"""The contents of the files that a read-only or full disk refused. Loading looks here first."""

_folders: dict[str, Path] = {}
_this_thread = threading.local()


def keep(package: str) -> None:
    """Cache the functions of an engine's package from now on, and those that engines share."""
    jit.store = _FileStore()
    for name in {_SHARED, package} - _folders.keys():
        _folders[name] = folder_for(name)
        with suppress(OSError):
            os.utime(_folders[name])  # A folder in use is never an old one.


@contextmanager
def announcing(on_compile: Callable[[], None]) -> Iterator[None]:
    """Call `on_compile` before each function that this thread has to compile."""
    _this_thread.on_compile = on_compile
    try:
        yield
    finally:
        del _this_thread.on_compile


def folder_for(package: str) -> Path:
    """Where a package's code is kept. Its name changes with the sources and with the compiler."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    sources = [_sources(name) for name in (jit.__name__, _SHARED, package)]
    key = hashlib.sha256(ascii((_versions(), settings, package, sources)).encode())
    return Path(root(), f"m800-engine-{key.hexdigest()[:16]}")


def root() -> str:
    return os.environ.get("M800_CACHE_DIR") or platformdirs.user_cache_dir("m800-emulator", False)


class _FileStore(jit.Store):
    def load(self, module: str, name: str) -> bytes | None:
        if file := _file_for(module, name):
            with suppress(OSError):
                stored = unwritten.get(file) or file.read_bytes()
                checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == hashlib.sha256(code).digest():
                    return code
        return None

    def save(self, module: str, name: str, code: bytes) -> None:
        if file := _file_for(module, name):
            stored = hashlib.sha256(code).digest() + code
            try:
                if not file.parent.exists():
                    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    _remove_old_builds(file.parent.parent)
                file.write_bytes(stored)
            except OSError:
                unwritten[file] = stored

    def before_compile(self) -> None:
        getattr(_this_thread, "on_compile", lambda: None)()


def _file_for(module: str, name: str) -> Path | None:
    """A function's file in the cache, or None if its module's package is not cached."""
    package = module
    while package and package not in _folders:
        package = package.rpartition(".")[0]
    return _folders[package] / f"{name}.code" if package else None


@cache
def _versions() -> tuple[str, ...]:
    from importlib import metadata  # Only now, so that the window is up sooner.

    return sys.version, metadata.version("numba"), metadata.version("llvmlite")


def _sources(package: str) -> list[tuple[str, bytes]]:
    spec = find_spec(package)
    assert spec
    folder = Path(spec.origin or "").parent
    files = (file for file in folder.rglob("*.py") if not file.name.startswith(_PLAIN_PYTHON))
    return sorted((str(file.relative_to(folder)), file.read_bytes()) for file in files)


def _remove_old_builds(folder: Path) -> None:
    for build in folder.glob("m800-engine-*"):
        with suppress(OSError):  # Another process may be removing it too.
            if time.time() - build.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(build, ignore_errors=True)

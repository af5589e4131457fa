"""Keeps compiled functions between runs, so that a bad cache costs time and nothing else.

numba's own cache trusts its files, overlooks changes in the modules that a function calls, and is
upset by a new time stamp. This one takes its place. Each engine has a folder named after the text
of its sources, and each function a file in it with its own checksum. So a function may compile at
any time, and an interrupted compile leaves only what the next one can use.
"""

import hashlib
import os
import pickle
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from llvmlite.binding import newpassmanagers
from numba.core import caching, compiler, runtime, serialize, sigutils

from firmware_sim.search import compiling

_SHARED = "firmware_sim.search"
_KEEP_SECONDS = 30 * 24 * 60 * 60
_CHECKSUM_BYTES = hashlib.sha256().digest_size

_folders: dict[str, Path] = {}
_this_thread = threading.local()

# llvmlite lists their bases in the wrong order, so they are never freed: 20 MB for each engine.
for _leaking in (newpassmanagers.ModulePassManager, newpassmanagers.FunctionPassManager):
    _leaking._dispose = newpassmanagers.NewPassManager._dispose


def keep(package: str) -> None:
    """Cache the functions of an engine's package from now on, and those that engines share."""
    compiling.cache_for = _FunctionCache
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


class _FunctionCache(caching.NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        if file := self._file(signature, context):
            with suppress(OSError):
                stored = file.read_bytes()
                checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == hashlib.sha256(code).digest():
                    # numba refreshes the whole context here, which imports half of its compiler.
                    _untyped(runtime).rtsys.initialize(context)
                    return _untyped(compiler).CompileResult._rebuild(context, *pickle.loads(code))
        getattr(_this_thread, "on_compile", lambda: None)()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        file = self._file(signature, result.target_context)
        holds_addresses = result.lifted or result.library.has_dynamic_globals
        if file and not holds_addresses:
            code = _untyped(serialize).dumps(result._reduce())
            with suppress(OSError):  # A read-only or full disk: the function only is not kept.
                if not file.parent.exists():
                    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    _remove_old_builds(file.parent.parent)
                file.write_bytes(hashlib.sha256(code).digest() + code)
        # Kept only for inspection, it would lengthen each pause of the garbage collector.
        vars(result.type_annotation).clear()

    def _file(self, signature: Any, context: Any) -> Path | None:
        function = self._function
        package = function.__module__
        while package and package not in _folders:
            package = package.rpartition(".")[0]
        if not package or function.__closure__:  # A closure's text does not say what it does.
            return None
        source = Path(function.__code__.co_filename).name, function.__code__.co_firstlineno
        parameters = [str(kind) for kind in _untyped(sigutils).normalize_signature(signature)[0]]
        key = _digest(
            f"{function.__module__} {source} {parameters} {context.codegen().magic_tuple()}"
        )
        return _folders[package] / f"{function.__name__.strip('<>')}-{key}.code"


def folder_for(package: str) -> Path:
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    toolchain = sys.version, numba.__version__, llvmlite.__version__, settings
    key = _digest(f"{toolchain} {package} {_sources(_SHARED)} {_sources(package)}")
    return Path(root(), f"m800-engine-{key}")


def root() -> str:
    return os.environ.get("M800_CACHE_DIR") or platformdirs.user_cache_dir("m800-emulator", False)


def _sources(package: str) -> list[tuple[str, bytes]]:
    spec = find_spec(package)
    assert spec
    folder = Path(spec.origin or "").parent
    return sorted(
        (str(file.relative_to(folder)), file.read_bytes()) for file in folder.rglob("*.py")
    )


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:16]


def _remove_old_builds(folder: Path) -> None:
    for build in folder.glob("m800-engine-*"):
        if time.time() - build.stat().st_mtime > _KEEP_SECONDS:
            shutil.rmtree(build, ignore_errors=True)


def _untyped(module: object) -> Any:
    """These parts of numba have no type annotations."""
    return module

"""Loads a game's engine on the calling thread, and compiles there what the cache does not have.

Tools, which can wait, use this directly. Front ends use `background.EngineLoader`.
"""

import importlib
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache as remembered
from importlib import resources
from itertools import count
from pathlib import Path

from emulator.engine_host import cache
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine

_JIT_DECORATOR = re.compile(rb"^@(?:compiled|inner|typed)\((?!inline=)", re.MULTILINE)
_ALMOST_DONE = 0.99

_loading = threading.Lock()


def import_numpy() -> None:
    """Import numpy now: before starting a thread that loads an engine, or waits for input.

    Libraries look for numpy in sys.modules, and break if a thread is half through it. And on
    Windows, importing it can hang while another thread waits on a pipe.
    """
    importlib.import_module("numpy")


def load_engine(
    rules: Rules, on_compile: Callable[[float], None] = lambda progress: None
) -> Engine:
    """A new engine with nothing left to compile.

    `on_compile` is told the progress, from 0 to 1, before each function that has to be compiled.
    If it raises, the loading ends there.
    """
    if not rules.is_compiled:
        return _create(rules)
    begun = count()

    def announce() -> None:
        on_compile(min(next(begun) / _function_count(rules.engine), _ALMOST_DONE))

    with _loading:
        cache.keep(_package(rules))
        with cache.announcing(announce):
            engine = _create(rules)
        if not cache.unwritten:
            with suppress(OSError):
                _completion_mark(rules).touch()
        return engine


def is_in_cache(rules: Rules) -> bool:
    """Whether loading the engine will compile nothing, unless the cache has been damaged."""
    with suppress(OSError):
        return not rules.is_compiled or _completion_mark(rules).exists()
    return False


def _create(rules: Rules) -> Engine:
    data = (resources.files(package).joinpath(file) for package, file in rules.engine_data)
    create = importlib.import_module(rules.engine).create
    engine: Engine = create(rules, *(file.read_bytes() for file in data))
    return engine


def _package(rules: Rules) -> str:
    return rules.compiled_package or rules.engine.rpartition(".")[0]


def _completion_mark(rules: Rules) -> Path:
    """The empty file that marks an engine as compiled. Several engines may share a folder."""
    return cache.folder_for(_package(rules)) / f"{rules.engine}.complete"


@remembered
def _function_count(engine: str) -> int:
    """About how many functions an engine compiles. Only its source tells that beforehand."""
    packages = engine.rpartition(".")[0], "firmware_sim.search"
    files = (file for package in packages for file in resources.files(package).iterdir())
    sources = (file.read_bytes() for file in files if file.name.endswith(".py"))
    return sum(len(_JIT_DECORATOR.findall(source)) for source in sources)

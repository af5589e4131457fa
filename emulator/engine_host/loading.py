"""Finds the engine for a game, and compiles what the cache does not have."""

import importlib
import threading
from collections.abc import Callable
from importlib import resources

from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine

_loading = threading.Lock()


def import_numpy() -> None:
    """Call it before starting a thread that loads an engine, or one that waits for input.

    Libraries look for numpy in sys.modules, and break if a thread is half through it. And on
    Windows, importing it can hang while another thread waits on a pipe.
    """
    importlib.import_module("numpy")


def load_engine(rules: Rules, on_compile: Callable[[], None] = lambda: None) -> Engine:
    """A new engine with nothing left to compile.

    `on_compile` announces a long wait, before each function. If it raises, the loading ends there.
    """
    if not rules.is_compiled:
        return _create(rules)
    with _loading:
        from emulator.engine_host import cache  # It brings in numba.

        cache.keep(rules.compiled_package or rules.engine.rpartition(".")[0])
        with cache.announcing(on_compile):
            return _create(rules)


def _create(rules: Rules) -> Engine:
    data = (resources.files(package).joinpath(file) for package, file in rules.engine_data)
    create = importlib.import_module(rules.engine).create
    engine: Engine = create(rules, *(file.read_bytes() for file in data))
    return engine

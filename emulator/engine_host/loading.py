"""Finds the engine for a game, and compiles it unless the cache has it."""

import importlib
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import firmware_sim
from emulator.engine_host import cache
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine

_ROM = Path(firmware_sim.__file__).parent
_loading = threading.Lock()
_loaded_packages: set[str] = set()


def load_engine(rules: Rules, on_compile: Callable[[], None] = lambda: None) -> Engine:
    """A new engine with nothing left to compile. `on_compile` announces a long wait."""
    package = "small_board" if rules.board.size == 8 else "large_board"
    with _loading:
        if package in _loaded_packages:
            return _create(package, rules)
        engine = _create_first(package, rules, on_compile)
        _loaded_packages.add(package)
        return engine


def _create_first(package: str, rules: Rules, on_compile: Callable[[], None]) -> Engine:
    sources = [*_ROM.glob("search/*.py"), *_ROM.glob(f"games/halma/{package}/*.py")]
    folder = cache.cache_folder(sources, _toolchain())
    try:
        if cache.is_sound(folder):
            return _create_with_cache(package, rules, str(folder))
        on_compile()
        with cache.building(folder) as draft:
            return _create_with_cache(package, rules, str(draft))
    except OSError:  # A read-only or full disk: start again, without a cache.
        for module in [name for name in sys.modules if name.startswith(_module_name(package))]:
            del sys.modules[module]
        on_compile()
        return _create_with_cache(package, rules, "")


def _create_with_cache(package: str, rules: Rules, folder: str) -> Engine:
    import numba

    settings = vars(numba.config)
    previous, settings["CACHE_DIR"] = settings["CACHE_DIR"], folder
    try:
        return _create(package, rules)
    finally:
        settings["CACHE_DIR"] = previous  # The program around us may use numba too.


def _create(package: str, rules: Rules) -> Engine:
    engine: Engine = importlib.import_module(f"{_module_name(package)}.engine").create(rules)
    return engine


def _module_name(package: str) -> str:
    return f"firmware_sim.games.halma.{package}"


def _toolchain() -> str:
    import numba
    from llvmlite import binding

    return f"{sys.version} {numba.__version__} {binding.get_host_cpu_name()}"

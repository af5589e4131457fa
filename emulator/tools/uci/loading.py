"""An engine that is loaded on a thread of its own, so that commands are heard meanwhile."""

import gc
import threading
from collections.abc import Callable

from emulator.engine_host.loading import import_numpy, load_engine
from emulator.engine_host.worker import EngineError
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine


class Loading:
    def __init__(self, rules: Rules) -> None:
        self.failure: Exception | None = None
        self._engine: Engine | None = None
        self._megabytes = 0
        self._is_compiling = self._is_unwanted = self._is_over = False
        self._listeners: list[Callable[[], None]] = []
        self._changed = threading.Condition()
        import_numpy()
        threading.Thread(target=self._load, args=[rules], name="engine", daemon=True).start()

    def engine(self, megabytes: int) -> Engine:
        """Wait for it. Its table then has this size."""
        with self._changed:
            self._changed.wait_for(lambda: self._is_over)
        if self._engine is None:
            raise EngineError(str(self.failure or "it was not compiled yet"))
        if megabytes != self._megabytes:
            self._engine.resize_table(megabytes)
            self._megabytes = megabytes
        return self._engine

    def then(self, listener: Callable[[], None]) -> None:
        """Call this as soon as there is nothing more to wait for."""
        with self._changed:
            self._listeners.append(listener)
            self._settle()

    def give_up(self) -> None:
        """Wait for the cache still, but for no compiler."""
        with self._changed:
            self._is_unwanted = True
            self._settle()

    def _load(self, rules: Rules) -> None:
        try:
            self._engine = load_engine(rules, self._note_compiling)
        except Exception as failure:
            self.failure = failure
        _spare_the_collector()
        with self._changed:
            self._is_over = True
            self._settle()

    def _note_compiling(self) -> None:
        with self._changed:
            self._is_compiling = True
            self._settle()

    def _settle(self) -> None:
        self._is_over |= self._is_compiling and self._is_unwanted
        if self._is_over:
            while self._listeners:
                self._listeners.pop(0)()
            self._changed.notify_all()


def _spare_the_collector() -> None:
    """Going through all of numba's objects would hold some move up for 60 ms or more."""
    gc.unfreeze()  # An earlier engine may be among the frozen.
    gc.collect()
    gc.freeze()

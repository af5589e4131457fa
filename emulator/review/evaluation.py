"""A running evaluation: the engine's best lines for one position at a time, ever deeper."""

import os
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from emulator.engine_host.background import (
    EngineError,
    EngineLoader,
    engine_error,
    start_engine_thread,
)
from emulator.engine_host.threads import set_threads
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.deepening import multi_pv
from firmware_sim.search.interface import Engine, Limits, Report, Stop

LINES = 3

_MOST_SECONDS = 180
"""For one position, so that a window that is left open does not keep cores busy for ever."""

_THREADS = min(max((os.cpu_count() or 1) // 2, 1), 8)
"""Half of the processors, which leaves the rest to the window and to other programs."""

_TABLE_MEGABYTES = 32


def _configure(engine: Engine) -> None:
    engine.resize_table(_TABLE_MEGABYTES)
    set_threads(engine, _THREADS)


@dataclass(eq=False)
class _Analysis:
    """The search of one position, and what it has found so far."""

    history: Sequence[Position]
    stop: Stop = field(default_factory=Stop)
    lines: Sequence[Report] = ()
    is_done: bool = False


class Evaluation:
    """Searches on a thread of its own. No method blocks."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.failure: EngineError | None = None
        self._loader = EngineLoader(rules, _configure)
        self._analysis: _Analysis | None = None
        self._thread: threading.Thread | None = None

    @property
    def lines(self) -> Sequence[Report]:
        """The best lines of the deepest search so far, the best first."""
        return self._analysis.lines if self._analysis else ()

    @property
    def is_searching(self) -> bool:
        return bool(self._analysis and not self._analysis.is_done)

    @property
    def compile_progress(self) -> float | None:
        """From 0 to 1, while the search has to wait for the engine to be compiled."""
        return self._loader.progress

    def start(self, history: Sequence[Position]) -> None:
        """Turn to the last of these positions, in which there must be a legal move."""
        self.stop()
        self._analysis = analysis = _Analysis(history)
        self._thread = start_engine_thread(partial(self._run, analysis, self._thread), self.close)

    def stop(self) -> None:
        if self._analysis:
            self._analysis.stop.set()
        self._analysis = None

    def close(self) -> None:
        self.stop()
        self._loader.cancel()

    def _run(self, analysis: _Analysis, previous: threading.Thread | None) -> None:
        if previous:
            previous.join()  # They share the engine, and so its transposition table.
        try:
            engine = self._loader.wait(analysis.stop)
            if engine and not analysis.stop.is_set():
                limits = Limits(deadline=time.perf_counter() + _MOST_SECONDS)
                for lines in multi_pv(engine, analysis.history, limits, analysis.stop, LINES):
                    analysis.lines = lines
        except Exception as failure:
            self.failure = engine_error(failure)
        analysis.is_done = True

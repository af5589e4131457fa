"""Gets engines ready in the background, so that the caller can go on, or give up waiting."""

import atexit
import threading
import time
from collections.abc import Callable, Sequence

from emulator.engine_host.loading import import_numpy, is_in_cache, load_engine
from firmware_sim.core.errors import FailureError
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.search.interface import Engine, Limits, Report, Stop
from firmware_sim.search.plain import plain_engine

_POLL_SECONDS = 0.02
_QUICK_SEARCH_SECONDS = 0.15

_FAILED = Text("the engine failed: {details}")
_NOT_COMPILED = Text("the engine could not be compiled: {details}")


class EngineError(FailureError):
    """The engine could not be compiled or loaded, or broke down."""


def engine_error(failure: Exception) -> EngineError:
    """Any failure of an engine, as the error that users are shown."""
    if isinstance(failure, EngineError):
        return failure
    error = EngineError(_FAILED.given(details=str(failure)))
    error.__cause__ = failure
    return error


class _Cancelled(BaseException):
    """Ends a loading. It is no `Exception`, which numba might catch as its own."""


class EngineLoader:
    """Has a game's engine compiled by a child process, if need be, and loads it on a thread."""

    def __init__(
        self, rules: Rules, on_loaded: Callable[[Engine], None] = lambda engine: None
    ) -> None:
        """`on_loaded` runs on that thread, before anybody else gets the engine."""
        self.rules = rules
        self.engine: Engine | None = None
        self.failure: EngineError | None = None
        self.progress: float | None = None
        """From 0 to 1 while the engine is compiled. None if it only has to be read, or is done."""
        self._on_loaded, self._is_cancelled = on_loaded, False
        self._done = threading.Event()
        import_numpy()
        start_engine_thread(self._load, self.cancel)

    def wait(self, stop: Stop) -> Engine | None:
        """The engine, or None if `stop` is set before it is there. Raises EngineError."""
        return self._wait_until(stop.is_set)

    def wait_unless_compiling(self) -> Engine | None:
        """The engine, or None if that would take more than reading it. Raises EngineError."""
        return self._wait_until(lambda: self.progress is not None)

    def cancel(self) -> None:
        """Load nothing more. A child that is compiling goes on, for the cache's sake."""
        self._is_cancelled = True

    def _wait_until(self, gives_up: Callable[[], bool]) -> Engine | None:
        while not (self._done.is_set() or gives_up()):
            self._done.wait(_POLL_SECONDS)
        if self.failure:
            raise self.failure
        return self.engine

    def _load(self) -> None:
        try:
            if not is_in_cache(self.rules):
                self._await_child()
            engine = load_engine(self.rules, self._note_progress)
            self._on_loaded(engine)
            self.engine = engine
        except _Cancelled:
            pass
        except Exception as failure:
            self.failure = engine_error(failure)
        self._done.set()
        self.progress = None

    def _await_child(self) -> None:
        from emulator.engine_host.compiler import compile_first  # Only a cold cache needs it.

        if compilation := compile_first(self.rules):
            self._note_progress(compilation.progress)
            while not compilation.done.wait(_POLL_SECONDS):
                self._note_progress(compilation.progress)
            if compilation.failure:
                raise EngineError(_NOT_COMPILED.given(details=compilation.failure))

    def _note_progress(self, progress: float) -> None:
        if self._is_cancelled:
            raise _Cancelled
        self.progress = progress


def quick_search(
    rules: Rules, history: Sequence[Position], moves: frozenset[Move] | None = None
) -> Report:
    """What the plain engine finds in a moment, for when nobody will wait for the compiled one."""
    brief = Limits(deadline=time.perf_counter() + _QUICK_SEARCH_SECONDS, moves=moves)
    return [*plain_engine(rules).search(history, brief, Stop())][-1]


def start_engine_thread(work: Callable[[], None], cancel: Callable[[], None]) -> threading.Thread:
    """Run `work` on a new thread. If Python exits meanwhile, it calls `cancel` and waits."""

    def run() -> None:
        try:
            work()
        finally:
            del _running[thread]

    thread = threading.Thread(target=run, name="engine", daemon=True)
    _running[thread] = cancel
    thread.start()
    return thread


_running: dict[threading.Thread, Callable[[], None]] = {}
"""Each engine thread, with the call that makes it end."""


@atexit.register
def _finish_all() -> None:
    """Python must not unload compiled code, or the compiler, under a thread that is in it."""
    running = _running.copy()
    for cancel in running.values():
        cancel()
    for thread in filter(threading.Thread.is_alive, running):
        thread.join()

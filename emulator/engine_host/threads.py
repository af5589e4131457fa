"""Gives an engine threads to search on, as the firmware starts none itself."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from emulator.engine_host.loading import load_engine
from firmware_sim.search.interface import Engine


def set_threads(engine: Engine, count: int) -> None:
    """Let the engine's searches at full strength use so many threads, the caller's among them."""
    engine.use_threads(count, partial(load_engine, engine.rules), _start_thread)


def _start_thread(task: Callable[[], None]) -> Callable[[], None]:
    """Returns a function that waits for the task, and raises what that raised.

    A `ThreadPoolExecutor` would make Python wait at exit, before anything has stopped the search.
    """
    done: Future[None] = Future()

    def run() -> None:
        try:
            task()
            done.set_result(None)
        except Exception as failure:
            done.set_exception(failure)

    threading.Thread(target=run, name="engine helper", daemon=True).start()
    return done.result

"""Runs the firmware's searches off the front end's thread."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from emulator.engine_host.background import (
    EngineError,
    EngineLoader,
    engine_error,
    quick_search,
    start_engine_thread,
)
from emulator.engine_host.loading import import_numpy
from emulator.engine_host.scores import appraise
from emulator.engine_host.timing import pace_on_the_clock
from firmware_sim.core.position import Move
from firmware_sim.core.rules import Rules
from firmware_sim.machine.effects import SearchRequest
from firmware_sim.machine.events import MoveFound
from firmware_sim.search.interface import UNHURRIED, Engine, Pace, Stop
from firmware_sim.search.plain import plain_engine_at

if TYPE_CHECKING:
    from emulator.engine_host.opponent import Opponent
    from emulator.engine_host.polyglot import PolyglotBook


@dataclass
class _RunningSearch:
    search: SearchRequest
    stop: Stop = field(default_factory=Stop)
    done: threading.Event = field(default_factory=threading.Event)
    awaited: EngineLoader | None = None
    found: MoveFound | None = None
    failure: Exception | None = None


class EngineWorker:
    """Works on the latest search alone. Its thread lives only while there is one.

    A move comes from the first of these that has one: a book, an outside opponent, the plain engine
    at a low level, and the compiled engine. SWAP before that is ready asks the plain engine too.
    """

    def __init__(
        self, opponent: "Opponent | None" = None, book: "PolyglotBook | None" = None
    ) -> None:
        self._opponent, self._book = opponent, book
        self._book_reply: MoveFound | None = None
        self._job: _RunningSearch | None = None
        self._thread: threading.Thread | None = None
        self._loader: EngineLoader | None = None
        self._lock = threading.Lock()

    @property
    def compile_progress(self) -> float | None:
        """From 0 to 1 while a search waits for its engine to be compiled, and otherwise None."""
        job = self._job
        return job.awaited.progress if job and job.awaited else None

    def prepare(self, rules: Rules) -> EngineError | None:
        """Get the engine ready before a search needs it. Returns the error if that fails."""
        with self._lock:
            if not (self._loader and self._loader.rules is rules):
                self._replace_loader(rules)
            return self._loader.failure if self._loader else None

    def start(self, search: SearchRequest) -> None:
        """Begin a search in place of any other. A move from a book is there at once."""
        self.abandon()
        if move := self._book_move(search):
            self._book_reply = MoveFound(search.id, move, decided=True)
            return
        if search.rules.is_compiled:
            import_numpy()
        with self._lock:
            self._job = _RunningSearch(search)
            if self._thread is None:
                self._thread = start_engine_thread(self._work, self.close)

    def hurry(self) -> None:
        """Decide on the best move so far."""
        if self._job:
            self._job.stop.set()

    def abandon(self) -> None:
        job, self._job, self._book_reply = self._job, None, None
        if job:
            job.stop.set()

    def close(self) -> None:
        self.abandon()
        with self._lock:
            self._replace_loader(None)  # Its tables are large.

    def wait(self) -> None:
        job = self._job
        # In slices, because on Windows an endless wait is deaf to Ctrl-C.
        while job and not job.done.wait(0.1):
            pass

    def poll(self) -> MoveFound | None:
        """The best move so far. A decision is handed over only once. Raises EngineError."""
        if reply := self._book_reply:
            self._book_reply = None
            return reply
        job = self._job
        if job is None:
            return None
        if not job.done.is_set():
            found = job.found  # Read once: the engine's thread may replace it.
            return found if found and not found.decided else None
        self._job = None
        if job.failure:
            raise engine_error(job.failure)
        return job.found

    def _work(self) -> None:
        while True:
            with self._lock:
                job = self._job
                if job is None or job.done.is_set():
                    self._thread = None
                    return
            try:
                for found in self._findings(job):
                    job.found = found
            except Exception as failure:
                job.failure = failure
            job.done.set()

    def _findings(self, job: _RunningSearch) -> Iterator[MoveFound]:
        search, rules, history = job.search, job.search.rules, job.search.history
        if answer := self._opponents_move(search, job.stop):
            yield MoveFound(search.id, answer, decided=True)
            return
        engine = self._engine_for(job)
        if job is not self._job:
            return
        if engine is None or search.wants_score:
            report = appraise(engine, history, job.stop) if engine else quick_search(rules, history)
            yield MoveFound(
                search.id, report.line[0], decided=True, score=report.score, line=report.line
            )
            return
        for move in engine.play(history, search.level, search.seed, job.stop, _pace(search)):
            yield MoveFound(search.id, move, decided=False)
        yield MoveFound(search.id, move, decided=True)

    def _book_move(self, search: SearchRequest) -> Move | None:
        if search.wants_score:
            return None
        if move := self._book and self._book.move(search):
            return move
        if self._opponent and self._opponent.name_in(search.rules) and not search.for_hint:
            return None
        return search.rules.book_move(search.history[-1], search.level, search.seed)

    def _opponents_move(self, search: SearchRequest, stop: Stop) -> Move | None:
        """The outside engine's move, if it is asked. Hints and answers to a draw offer are ours."""
        if self._opponent is None or search.wants_score or search.for_hint:
            return None
        return self._opponent.move(search, _pace(search), stop)

    def _engine_for(self, job: _RunningSearch) -> Engine | None:
        """The engine for a job; None if it is stopped before the compiled one is ready.

        Also None for a search that may be rough, if that engine is still being compiled.
        """
        search, rules = job.search, job.search.rules
        if not search.wants_score and (plain := plain_engine_at(rules, search.level)):
            return plain
        with self._lock:
            if job is not self._job:
                return None
            loader = self._loader
            if not loader or loader.rules is not rules or loader.failure:
                loader = self._replace_loader(rules)
        assert loader
        job.awaited = loader
        if search.may_be_rough and rules.is_compiled:
            return loader.wait_unless_compiling()
        return loader.wait(job.stop if rules.is_compiled else Stop())

    def _replace_loader(self, rules: Rules | None) -> EngineLoader | None:
        if self._loader:
            self._loader.cancel()
        self._loader = EngineLoader(rules) if rules else None
        return self._loader


def _pace(search: SearchRequest) -> Pace:
    return pace_on_the_clock(*search.clock) if search.clock else UNHURRIED

"""Runs the firmware's searches off the front end's thread."""

import atexit
import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakSet

from emulator.engine_host.loading import import_numpy, load_engine
from emulator.engine_host.scores import appraise
from emulator.engine_host.timing import pace_on_the_clock
from firmware_sim.core.errors import FailureError
from firmware_sim.core.position import Move
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import Search
from firmware_sim.machine.events import MoveFound
from firmware_sim.search.interface import UNHURRIED, Engine, Pace, Stop

if TYPE_CHECKING:
    from emulator.engine_host.opponent import Opponent
    from emulator.engine_host.polyglot import PolyglotBook


FAILED = Text("the engine failed: {details}")


class EngineError(FailureError):
    """The engine could not be loaded, or broke down."""


class _Unwanted(BaseException):
    """Ends a compile between two functions. No `Exception`, or numba might take it for its own."""


@dataclass
class _Job:
    rules: Rules
    search: Search | None
    """None only loads the engine."""
    stop: Stop = field(default_factory=Stop)
    done: threading.Event = field(default_factory=threading.Event)
    found: MoveFound | None = None
    failure: Exception | None = None


class EngineWorker:
    """Works on the latest job alone. Its thread lives only while there is one."""

    def __init__(
        self, opponent: "Opponent | None" = None, book: "PolyglotBook | None" = None
    ) -> None:
        self.compiling = False
        self._opponent, self._book = opponent, book
        self._known_by_heart: MoveFound | None = None
        self._is_closed = False
        self._job: _Job | None = None
        self._thread: threading.Thread | None = None
        self._handover = threading.Lock()
        self._engine: tuple[Rules, Engine] | None = None
        self._prepared_for: Rules | None = None
        _workers.add(self)

    def prepare(self, rules: Rules) -> None:
        """Have the engine ready before the first search needs it."""
        if not (self._job and self._job.search) and rules is not self._prepared_for:
            self._prepared_for = rules  # Once only: a failure shows when a search needs the engine.
            self._begin(_Job(rules, None))

    def start(self, search: Search) -> None:
        """A move from a book is there at once, even while the engine is being compiled."""
        move = self._book_move(search)
        self._known_by_heart = MoveFound(search.id, move, decided=True) if move else None
        if move is None:
            self._begin(_Job(search.rules, search))
        elif self._job and self._job.search:
            self.hurry()
            self._job = None

    def hurry(self) -> None:
        if self._job:
            self._job.stop.set()

    def abandon(self) -> None:
        self.hurry()
        self._job = self._known_by_heart = None

    def close(self) -> None:
        self._is_closed = True
        self.abandon()
        self._engine = None  # Its tables are large, and should not wait for the garbage collector.

    def wait(self) -> None:
        job = self._job
        # In slices, because on Windows an endless wait is deaf to Ctrl-C.
        while job and job.search and not job.done.wait(0.1):
            pass

    def poll(self) -> MoveFound | None:
        """The best move so far. A decision is handed over only once."""
        if known := self._known_by_heart:
            self._known_by_heart = None
            return known
        job = self._job
        if job is None:
            return None
        if not job.done.is_set():
            found = job.found  # Read once: the engine's thread may replace it.
            return found if found and not found.decided else None
        self._job = None
        if job.failure and job.search:
            raise EngineError(FAILED.given(details=str(job.failure))) from job.failure
        return job.found

    def _begin(self, job: _Job) -> None:
        if job.rules.is_compiled:
            import_numpy()
        self.hurry()
        self._is_closed = False
        with self._handover:
            self._job = job
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="engine", daemon=True)
                self._thread.start()

    def _work(self) -> None:
        while True:
            with self._handover:
                job = self._job
                if job is None or job.done.is_set():
                    self._thread = None
                    return
            try:
                self._run(job)
            except _Unwanted:
                if self._prepared_for is job.rules:
                    self._prepared_for = None
            except Exception as failure:
                job.failure = failure
            job.done.set()

    def _run(self, job: _Job) -> None:
        search = job.search
        if search and (answer := self._opponents_move(search, job.stop)):
            job.found = MoveFound(search.id, answer, decided=True)
            return
        engine = self._engine_for(job.rules)
        if search and search.wants_score:
            report = appraise(engine, search.history, job.stop)
            job.found = MoveFound(search.id, report.line[0], decided=True, score=report.score)
        elif search:
            for move in engine.play(
                search.history, search.level, search.seed, job.stop, _pace(search)
            ):
                job.found = MoveFound(search.id, move, decided=False)
            job.found = MoveFound(search.id, move, decided=True)

    def _book_move(self, search: Search) -> Move | None:
        if search.wants_score:
            return None
        if move := self._book and self._book.move(search):
            return move
        if self._opponent and self._opponent.name_in(search.rules) and not search.for_hint:
            return None
        return search.rules.book_move(search.history[-1], search.level, search.seed)

    def _opponents_move(self, search: Search, stop: Stop) -> Move | None:
        """Hints, and answers to the offer of a draw, always come from our own engine."""
        if self._opponent is None or search.wants_score or search.for_hint:
            return None
        return self._opponent.move(search, _pace(search), stop)

    def _engine_for(self, rules: Rules) -> Engine:
        if engine := self._loaded_for(rules):
            return engine
        self._engine = None
        try:
            engine = load_engine(rules, lambda: self._note_compiling(rules))
        finally:
            self.compiling = False
        self._engine = rules, engine
        return engine

    def _loaded_for(self, rules: Rules) -> Engine | None:
        loaded = self._engine
        return loaded[1] if loaded and loaded[0] is rules else None

    def _note_compiling(self, rules: Rules) -> None:
        """Another game need not wait for this one's engine. The cache keeps what is done."""
        job = self._job
        if self._is_closed or (job and job.rules.engine != rules.engine):
            raise _Unwanted
        self.compiling = True

    def _finish(self) -> None:
        self.close()
        if thread := self._thread:
            thread.join()


def _pace(search: Search) -> Pace:
    return pace_on_the_clock(*search.clock) if search.clock else UNHURRIED


_workers: WeakSet[EngineWorker] = WeakSet()


@atexit.register
def _finish_all() -> None:
    """Python must not unload compiled code, or the compiler, under a thread that is in it."""
    for worker in list(_workers):
        worker._finish()

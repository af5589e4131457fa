"""Reads commands on one thread and searches on another, so that `stop` is always heard."""

import queue
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib.metadata import version

from emulator.engine_host.worker import FAILED, EngineError
from emulator.tools.uci.commands import Replay, parse_go
from emulator.tools.uci.jobs import Job
from emulator.tools.uci.lag import Lag
from emulator.tools.uci.loading import Loading
from emulator.tools.uci.options import Options, declarations, parse_option
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.position import Position
from firmware_sim.core.typed_text import quoted
from firmware_sim.games import listing_of, rules_named

LONGEST_LINE = 1_000_000
_PERFT_GRACE_SECONDS = 20


class Server:
    def __init__(self, write_line: Callable[[str], None], game: str) -> None:
        self._write_line = write_line
        self._writing = threading.Lock()
        self._rules = rules_named(game)
        self._first_game = self._rules.name
        self._options = Options(self._rules.name)
        self._replay = Replay(self._rules)
        self._history: Sequence[Position] = [self._rules.start()]
        self._loading: Loading | None = None
        self._lag = Lag()
        self._jobs: list[Job] = []
        self._tasks: queue.Queue[Callable[[], None]] = queue.Queue()
        self._failure: Exception | None = None
        self._is_quitting = False

    def serve(self, lines: Iterable[str]) -> None:
        """At the end of the input a search with limits is finished; `quit` cuts it short."""
        threading.Thread(target=self._work, name="engine", daemon=True).start()
        for line in lines:
            if line.split() == ["quit"]:
                self._quit()
                break
            try:
                self._obey(line)
            except (MalformedError, IllegalMoveError) as error:
                self._say(f"info string {error}")
        self._halt(lambda job: job.is_endless)
        all_done = threading.Event()
        self._tasks.put(all_done.set)
        while not all_done.wait(0.2):  # On Windows an endless wait is deaf to Ctrl-C.
            pass
        if self._failure:
            raise EngineError(FAILED.given(details=str(self._failure))) from self._failure

    def _obey(self, line: str) -> None:
        words = line.split()
        if words[:1] == ["position"]:
            self._history = ()  # If it is refused, a move in the old one would be a wrong result.
        if len(line) > LONGEST_LINE and words[:1] != ["go"]:
            raise MalformedError(f"the line is longer than {LONGEST_LINE:,} characters")
        match words:
            case [] | ["debug", "on" | "off"]:
                pass
            case ["uci"]:
                self._introduce()
            case ["isready"] if self._jobs:
                self._engine().then(partial(self._say, "readyok"))
            case ["isready"]:
                self._tasks.put(partial(self._get_ready, self._engine(), self._options))
            case ["ucinewgame"]:
                self._history = [self._rules.start()]
                if loading := self._loading:
                    self._tasks.put(partial(_forget, loading, self._options))
            case ["setoption", *arguments]:
                self._change_options(parse_option(self._options, arguments))
            case ["position", *arguments]:
                self._history = self._replay.history(arguments)
            case ["go", *arguments]:
                self._start(arguments)
            case ["ponderhit"]:
                for job in self._jobs.copy():
                    job.end_pondering()
            case ["stop"]:
                self._halt(lambda job: True)
            case _:
                raise MalformedError(f"unknown command {quoted(line.strip())}")

    def _quit(self) -> None:
        """Scripts send `quit` right behind `go perft`, and still want the count."""
        self._halt(lambda job: not job.is_perft)
        jobs = self._jobs.copy()
        if not any(job.is_perft for job in jobs):
            self._is_quitting = True
            for loading in filter(None, (self._loading, *(job.loading for job in jobs))):
                loading.give_up()
        last_call = threading.Timer(_PERFT_GRACE_SECONDS, self._halt, [lambda job: True])
        last_call.daemon = True
        last_call.start()

    def _introduce(self) -> None:
        title = listing_of(self._first_game).title.english.title()
        self._say(f"id name M800 {title} {version('m800-emulator')}")
        self._say("id author The m800-emulator authors")
        for declaration in declarations(self._first_game):
            self._say(f"option name {declaration}")
        self._say("uciok")

    def _get_ready(self, loading: Loading, options: Options) -> None:
        try:
            loading.engine(options.megabytes)
        finally:
            self._say("readyok")

    def _change_options(self, options: Options) -> None:
        self._options, rules = options, options.rules
        if rules.name != self._rules.name:
            self._history = [rules.start()]
        if (rules.name, rules.chosen) != (self._rules.name, self._rules.chosen):
            self._rules, self._replay = rules, Replay(rules)
            self._loading = None  # Only one engine: its tables are large.

    def _engine(self) -> Loading:
        self._loading = self._loading or Loading(self._rules)
        return self._loading

    def _start(self, words: Sequence[str]) -> None:
        go = parse_go(words)
        for complaint in go.complaints:
            self._say(f"info string {complaint}")
        self._halt(lambda earlier: earlier.is_endless)
        job = Job(
            self._engine(), self._options, self._rules, self._history, go, self._say, self._lag
        )
        self._jobs.append(job)
        self._tasks.put(job.run)
        self._tasks.put(partial(self._jobs.remove, job))

    def _halt(self, wanted: Callable[[Job], bool]) -> None:
        for job in filter(wanted, self._jobs.copy()):
            job.halt()

    def _work(self) -> None:
        while True:
            task = self._tasks.get()
            try:
                task()
            except Exception as failure:
                if not (self._is_quitting and isinstance(failure, EngineError)):
                    self._failure = failure

    def _say(self, line: str) -> None:
        with self._writing:
            self._write_line(line)


def _forget(loading: Loading, options: Options) -> None:
    with suppress(EngineError):  # The next search will tell of it.
        loading.engine(options.megabytes).forget()

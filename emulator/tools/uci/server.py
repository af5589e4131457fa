"""Reads commands on one thread and searches on another, so that `stop` is always heard."""

import queue
import threading
from collections.abc import Callable, Iterable
from importlib.metadata import version

from emulator.engine_host.loading import load_engine
from emulator.tools.uci.commands import Options, parse_go, parse_history, parse_option
from emulator.tools.uci.jobs import Job
from emulator.typed_text import quoted
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.variants import HALMA, VARIANTS
from firmware_sim.search.interface import Engine

LONGEST_LINE = 1_000_000
_PERFT_GRACE_SECONDS = 20


class Server:
    def __init__(self, write_line: Callable[[str], None]) -> None:
        self._write_line = write_line
        self._writing = threading.Lock()
        self._options = Options()
        self._rules: Rules = HALMA
        self._history = [HALMA.start()]
        self._engines: dict[tuple[str, bool], Engine] = {}
        self._jobs: list[Job] = []
        self._tasks: queue.Queue[Callable[[], None]] = queue.Queue()
        self._failure: Exception | None = None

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
        self._halt(lambda job: job.go.is_infinite)
        self._tasks.join()
        if self._failure:
            raise self._failure

    def _obey(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise MalformedError(f"the line is longer than {LONGEST_LINE:,} characters")
        match line.split():
            case [] | ["debug", "on" | "off"]:
                pass
            case ["uci"]:
                self._introduce()
            case ["isready"]:
                self._engine()
                self._say("readyok")
            case ["ucinewgame"]:
                self._history = [self._rules.start()]
                for engine in self._engines.values():
                    self._tasks.put(engine.forget)
            case ["setoption", *words]:
                self._change_options(parse_option(self._options, words))
            case ["position", *words]:
                self._history = parse_history(self._rules, words)[-self._rules.history_length :]
            case ["go", *words]:
                go = parse_go(words, self._history[-1].turn)
                self._start(Job(self._engine(), self._rules, self._history, go, self._say))
            case ["stop"]:
                self._halt(lambda job: True)
            case _:
                raise MalformedError(f"unknown command {quoted(line.strip())}")

    def _quit(self) -> None:
        """Scripts send `quit` right behind `go perft`, and still want the count."""
        self._halt(lambda job: job.go.perft is None)
        last_call = threading.Timer(_PERFT_GRACE_SECONDS, self._halt, [lambda job: True])
        last_call.daemon = True
        last_call.start()

    def _introduce(self) -> None:
        self._say(f"id name M800 Halma {version('m800-emulator')}")
        self._say("id author The m800-emulator authors")
        self._say(f"option name UCI_Variant type combo default halma var {' var '.join(VARIANTS)}")
        self._say("option name AntiBlock type check default false")
        self._say("uciok")

    def _change_options(self, options: Options) -> None:
        rules = options.variant.with_switches({"unblocking": options.unblocking})
        if rules.name != self._rules.name:
            self._history = [rules.start()]
        self._options, self._rules = options, rules

    def _engine(self) -> Engine:
        key = self._rules.name, any(self._rules.chosen.values())
        if key not in self._engines:
            self._engines = {key: load_engine(self._rules)}  # Only one: its tables are large.
        return self._engines[key]

    def _start(self, job: Job) -> None:
        self._halt(lambda earlier: earlier.go.is_infinite)
        self._jobs.append(job)
        self._tasks.put(job.run)
        self._tasks.put(lambda: self._jobs.remove(job))

    def _halt(self, wanted: Callable[[Job], bool]) -> None:
        for job in filter(wanted, self._jobs.copy()):
            job.halt()

    def _work(self) -> None:
        while True:
            task = self._tasks.get()
            try:
                task()
            except Exception as failure:
                self._failure = failure
            self._tasks.task_done()

    def _say(self, line: str) -> None:
        with self._writing:
            self._write_line(line)

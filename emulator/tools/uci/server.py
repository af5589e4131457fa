"""The UCI loop. It reads on one thread and searches on another, so that `stop` is always heard."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from itertools import dropwhile
from typing import TYPE_CHECKING

from emulator.engine_host.background import EngineError, engine_error
from emulator.engine_host.timing import Lag
from emulator.engine_host.uci_client import OUR_NAME
from emulator.tools.uci.commands import PositionParser, parse_go
from emulator.tools.uci.info import chess_curve
from emulator.tools.uci.options import Options, declarations, parse_option
from emulator.tools.uci.search import EngineSlot, GoSearch
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.position import Position
from firmware_sim.core.texts import ENGLISH
from firmware_sim.core.typed_text import quoted
from firmware_sim.games import listing_of, rules_named
from firmware_sim.search.interface import Stop
from firmware_sim.search.plain import plain_engine

if TYPE_CHECKING:
    from emulator.tools.uci.syzygy import EndgameTables

LONGEST_LINE = 1_000_000
_PERFT_GRACE_SECONDS = 20
_COMMANDS = {
    *("uci", "debug", "isready", "setoption", "register", "ucinewgame"),
    *("position", "go", "stop", "ponderhit", "quit"),
}


class Server:
    def __init__(self, write_line: Callable[[str], None], game: str) -> None:
        self._write_line = write_line
        self._writing = threading.Lock()
        self._rules = rules_named(game)
        self._first_game = self._rules.name
        self._options = Options(self._rules.name)
        self._position_parser = PositionParser(self._rules)
        self._history: Sequence[Position] = [self._rules.start()]
        self._slot: EngineSlot | None = None
        self._tables: EndgameTables | None = None
        self._lag = Lag()
        self._jobs: list[GoSearch] = []
        self._tasks: queue.Queue[Callable[[], None]] = queue.Queue()
        self._failure: Exception | None = None

    def serve(self, lines: Iterable[str]) -> None:
        """Obey these lines. At their end a search with limits is finished; `quit` cuts it short."""
        threading.Thread(target=self._work, name="engine", daemon=True).start()
        for line in lines:
            # Unknown words before a command are skipped, as the protocol asks.
            words = list(dropwhile(lambda word: word not in _COMMANDS, line.split()))
            if words == ["quit"]:
                self._quit()
                break
            try:
                self._obey(words, line)
            except InputError as error:
                self._say(f"info string {error}")
        self._halt(lambda job: job.is_endless)
        all_done = threading.Event()
        self._tasks.put(all_done.set)
        while not all_done.wait(0.2):  # On Windows an endless wait is deaf to Ctrl-C.
            pass
        if self._failure:
            raise engine_error(self._failure)

    def _obey(self, words: list[str], line: str) -> None:
        if words[:1] == ["position"]:
            self._history = ()  # If it is refused, a move in the old one would be a wrong result.
        if len(line) > LONGEST_LINE and words[:1] != ["go"]:
            raise MalformedError(f"the line is longer than {LONGEST_LINE:,} characters")
        match words:
            case [] if not line.strip():
                pass
            case ["debug", "on" | "off"] | ["register", *_]:
                pass
            case ["uci"]:
                self._introduce()
            case ["isready"] if self._jobs:
                with suppress(EngineError):  # The search will tell of it.
                    self._engine().loader.wait_unless_compiling()
                self._say("readyok")
            case ["isready"]:
                self._tasks.put(partial(self._get_ready, self._engine(), self._options))
            case ["ucinewgame"]:
                self._history = [self._rules.start()]
                if engine := self._slot and self._slot.loader.engine:
                    self._tasks.put(engine.forget)
            case ["setoption", *_]:
                self._change_options(parse_option(self._options, line.partition("setoption")[2]))
            case ["position", *arguments]:
                self._history = self._position_parser.history(arguments)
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
        """End the searches. Scripts send `quit` right behind `go perft`, and want the count."""
        self._halt(lambda job: not job.is_perft)
        threading.Thread(target=self._halt_perfts_later, daemon=True).start()

    def _halt_perfts_later(self) -> None:
        for job in self._jobs.copy():
            with suppress(EngineError):
                job.slot.loader.wait(Stop())
        time.sleep(_PERFT_GRACE_SECONDS)
        self._halt(lambda job: True)

    def _introduce(self) -> None:
        title = listing_of(self._first_game).title(ENGLISH).title()
        self._say(f"id name {OUR_NAME} {title} {version('m800-emulator')}")
        self._say("id author The m800-emulator authors")
        for declaration in declarations(self._first_game):
            self._say(f"option name {declaration}")
        self._say("uciok")

    def _get_ready(self, slot: EngineSlot, options: Options) -> None:
        try:
            if engine := slot.loader.wait_unless_compiling():
                slot.configured(engine, options)
            else:
                rules = slot.loader.rules
                plain_engine(rules).evaluate(rules.start())  # So that no clock pays for loading it.
        finally:
            self._say("readyok")

    def _change_options(self, options: Options) -> None:
        if options.syzygy_path != self._options.syzygy_path:
            from emulator.tools.uci.syzygy import EndgameTables  # Only chess needs python-chess.

            self._tables = EndgameTables(
                options.syzygy_path, lambda news: self._say(f"info string {news}")
            )
        if options.shows_wdl:
            chess_curve()  # So that no clock pays for loading it.
        self._options, rules = options, options.rules
        if rules.name != self._rules.name:
            self._history = [rules.start()]
        if (rules.name, rules.chosen) != (self._rules.name, self._rules.chosen):
            self._rules, self._position_parser = rules, PositionParser(rules)
            self._slot = None  # Only one engine: its tables are large.

    def _engine(self) -> EngineSlot:
        self._slot = self._slot or EngineSlot(self._rules)
        return self._slot

    def _start(self, words: Sequence[str]) -> None:
        go = parse_go(words)
        for complaint in go.complaints:
            self._say(f"info string {complaint}")
        self._halt(lambda earlier: earlier.is_endless)
        slot, options = self._engine(), self._options
        tables = self._tables if options.is_chess else None
        job = GoSearch(slot, options, self._rules, self._history, go, self._say, self._lag, tables)
        self._jobs.append(job)
        self._tasks.put(job.run)
        self._tasks.put(partial(self._jobs.remove, job))

    def _halt(self, wanted: Callable[[GoSearch], bool]) -> None:
        for job in filter(wanted, self._jobs.copy()):
            job.halt()

    def _work(self) -> None:
        while True:
            task = self._tasks.get()
            try:
                task()
            except Exception as failure:
                self._failure = failure

    def _say(self, line: str) -> None:
        with self._writing:
            self._write_line(line)

"""Runs one `go`, and prints its lines."""

import gc
import secrets
import threading
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from emulator.engine_host.background import EngineError, EngineLoader, engine_error, quick_search
from emulator.engine_host.scores import moves_to_the_end
from emulator.engine_host.threads import set_threads
from emulator.engine_host.timing import Lag
from emulator.engine_host.uci_moves import PASS_WORD, format_move, parse_move
from emulator.tools.uci.commands import Go
from emulator.tools.uci.info import info_line
from emulator.tools.uci.options import Options
from emulator.tools.uci.perft import STOPPED, divide
from firmware_sim.core.errors import InputError
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.deepening import multi_pv
from firmware_sim.search.interface import Engine, Limits, Pace, Stop
from firmware_sim.search.plain import PlainEngine, plain_engine, plain_engine_at

if TYPE_CHECKING:
    from emulator.tools.uci.syzygy import EndgameTables

_EVERY_MOVE = 10_000
_SPARE_DEPTH_FOR_A_MATE = 6
"""A selective search may see a mate only some depths after its length."""
_PLAIN_SHARE = 0.5
"""Of the time for a move. More would gain it little, and loading the other may hold it up."""


class EngineSlot:
    """The engine of the present game, which loads in the background."""

    def __init__(self, rules: Rules) -> None:
        self.loader = EngineLoader(rules, on_loaded=_warm_up)
        self._megabytes = 0

    def configured(self, engine: Engine, options: Options) -> Engine:
        """The loader's engine, with the threads and the size of table that the options ask for."""
        set_threads(engine, options.threads)
        if options.megabytes != self._megabytes:
            engine.resize_table(options.megabytes)
            self._megabytes = options.megabytes
        return engine


def _warm_up(engine: Engine) -> None:
    """Do now what would make some move late.

    numba's first call of a function takes 20 ms, and collecting among its objects 60 ms or more.
    """
    if engine.rules.is_compiled:
        list(engine.search([engine.rules.start()], Limits(depth=1), Stop()))
        engine.forget()
    gc.unfreeze()  # An earlier engine may be among the frozen.
    gc.collect()
    gc.freeze()


@dataclass(eq=False)
class GoSearch:
    """One `go`. Whatever happens, a search says `bestmove` exactly once."""

    slot: EngineSlot
    options: Options
    rules: Rules
    history: Sequence[Position]
    """Empty after a position that was refused."""
    go: Go
    say: Callable[[str], None]
    lag: Lag
    tables: "EndgameTables | None" = None
    _line: Sequence[Move] = ()
    _stop: Stop = field(default_factory=Stop)
    _stop_pondering: Stop = field(default_factory=Stop)
    _may_answer: threading.Event = field(default_factory=threading.Event)

    @property
    def is_perft(self) -> bool:
        return "perft" in self.go.numbers

    @property
    def is_endless(self) -> bool:
        return self.go.is_infinite or (self.go.ponders and not self._stop_pondering.is_set())

    def halt(self) -> None:
        self._stop.set()
        self.end_pondering()

    def end_pondering(self) -> None:
        self._stop_pondering.set()
        if self._stop.is_set() or not self.go.is_infinite:
            self._may_answer.set()

    def run(self) -> None:
        if self.is_perft:
            self._count()
            return
        try:
            if self._can_move():
                self._think()
        except Exception as failure:
            self.say(f"info string {' '.join(str(engine_error(failure)).split())}")
            raise
        finally:
            if self.is_endless:
                self._may_answer.wait()
            best = format_move(self._line[0]) if self._line else "(none)"
            names_reply = self.options.ponders and len(self._line) > 1
            self.say(
                f"bestmove {best}"
                + (f" ponder {format_move(self._line[1])}" if names_reply else "")
            )

    def _count(self) -> None:
        if not self.history:
            self.say("info string there is no position\nNodes searched: 0")
            return
        engine = self._configured(self.slot.loader.wait(self._stop))
        if engine is None:
            self.say(STOPPED)
            return
        for line in divide(engine, self.history[-1], self.go.numbers["perft"], self._stop):
            self.say(line)

    def _can_move(self) -> bool:
        if not self.history:
            self.say("info string there is no position")
            return False
        outcome = self.rules.outcome(self.history[-1])
        if outcome and outcome.is_final:
            self.say("info string the game is over")
            if outcome.winner is not self.history[-1].turn:
                self.say(f"info depth 0 score {'mate' if outcome.winner else 'cp'} 0")
            return False
        return True

    def _think(self) -> None:
        position, go = self.history[-1], self.go
        moves = self._searchmoves(position)
        self._line = [next(iter(moves or self.rules.legal_moves(position)), PASS)]
        if self._line == [PASS]:
            self.say(f"info string the side to move must pass; add {PASS_WORD} to ask for the next")
        try:
            if go.ponders and not go.is_infinite:
                self._ponder(moves)
            engine = self._engine(moves)
        except EngineError:
            self._line = quick_search(self.rules, self.history, moves).line
            raise
        if go.ponders and not go.is_infinite and self._stop.is_set():
            return
        if engine is None:
            self._warn_of_weakness()
            self._line = quick_search(self.rules, self.history, moves).line
            return
        if clock := go.clock(position.turn):
            self.lag.observe(position, clock[0])
        started = time.perf_counter()
        pace = go.pace(position.turn, self.options.move_overhead + self.lag.reserve)
        if isinstance(engine, PlainEngine) and pace.deadline is not None:
            pace = replace(pace, deadline=started + _PLAIN_SHARE * (pace.deadline - started))
        self._choose(engine, moves, pace)
        if clock and pace.deadline is not None:
            planned = min(time.perf_counter(), pace.deadline) - started
            self.lag.expect(position, sum(clock) - 1000 * planned)

    def _ponder(self, moves: frozenset[Move] | None) -> None:
        if engine := self._configured(self.slot.loader.wait(self._stop_pondering)):
            self._search(engine, Limits(moves=moves), self._stop_pondering)
        self._may_answer.wait()

    def _engine(self, moves: frozenset[Move] | None) -> Engine | None:
        """The engine to search with. None if `stop` comes while it is being compiled."""
        loader, rules, rating = self.slot.loader, self.rules, self._rating(moves)
        if rating and (plain := plain_engine_at(rules, 1 + bisect_left(rules.ratings, rating))):
            return plain
        if engine := self._configured(loader.wait_unless_compiling()):
            return engine
        if not self.go.is_timed:
            return self._configured(loader.wait(self._stop))
        self._warn_of_weakness()
        return plain_engine(rules)

    def _warn_of_weakness(self) -> None:
        compiled = self.slot.loader.progress or 0
        self.say(f"info string not yet at full strength: the engine is {compiled:.0%} compiled")

    def _configured(self, engine: Engine | None) -> Engine | None:
        return engine and self.slot.configured(engine, self.options)

    def _rating(self, moves: frozenset[Move] | None) -> int | None:
        """The rating to play at, or None to search at full strength."""
        return None if moves or self.go.is_infinite else self.options.rating

    def _choose(self, engine: Engine, moves: frozenset[Move] | None, pace: Pace) -> None:
        numbers, seed = self.go.numbers, secrets.randbits(32)
        if rating := self._rating(moves):
            for move in engine.play_at_rating(self.history, rating, seed, self._stop, pace):
                self._line = [move]
            return
        depth = numbers.get("depth")
        if depth is None and "mate" in numbers:
            depth = numbers["mate"] * len(self.rules.sides) + _SPARE_DEPTH_FOR_A_MATE
        limits = Limits(depth, numbers.get("nodes"), pace.deadline, pace.soft_deadline, moves)
        self._search(engine, limits, self._stop)

    def _searchmoves(self, position: Position) -> frozenset[Move] | None:
        named = set()
        for word in self.go.searchmoves:
            try:
                named.add(parse_move(self.rules, position, word))
            except InputError as error:
                self.say(f"info string {error}")
        # A chain may have been named by another path than the one that the rules list.
        listed = set(self.rules.legal_moves(position) if named else ())
        ends = set(map(_ends, named - listed))
        return frozenset(move for move in listed if move in named or _ends(move) in ends) or None

    def _search(self, engine: Engine, limits: Limits, stop: Stop) -> None:
        started, result = time.perf_counter(), None
        tables = None if "mate" in self.go.numbers else self.tables
        if verdict := tables and tables.probe_root(self.rules, self.history, limits, stop):
            result, limits = verdict.result, replace(limits, moves=verdict.moves)
        # A problem's key move looks bad, and is searched in earnest only as a line of its own.
        lines = _EVERY_MOVE if "mate" in self.go.numbers else self.options.multi_pv
        for reports in multi_pv(engine, self.history, limits, stop, lines):
            self._line = reports[0].line
            for rank, report in enumerate(reports[: self.options.multi_pv], 1):
                seconds = time.perf_counter() - started
                self.say(info_line(self.rules, self.options, report, rank, seconds, result))
            mate = moves_to_the_end(reports[0].score, len(self.rules.sides))
            if 0 < (mate or 0) <= self.go.numbers.get("mate", 0):
                return


def _ends(move: Move) -> tuple[object, ...]:
    return move.path[:1], move.path[-1:], move.choice

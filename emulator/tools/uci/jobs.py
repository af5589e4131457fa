"""What `go` sets going, and the lines that it prints."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from emulator.tools.scores import moves_to_the_end
from emulator.tools.uci.commands import Go, format_move
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine, Limits, Report, Stop

_LEAVES_BETWEEN_LOOKS_AT_STOP = 3_000_000


@dataclass(frozen=True, eq=False)
class Job:
    engine: Engine
    rules: Rules
    history: Sequence[Position]
    go: Go
    say: Callable[[str], None]
    stop: Stop = field(default_factory=Stop)
    _stopped: threading.Event = field(default_factory=threading.Event)

    def halt(self) -> None:
        self.stop.set()
        self._stopped.set()

    def run(self) -> None:
        if self.go.perft is not None:
            self._divide(self.go.perft)
        elif self.rules.outcome(self.history[-1]):
            self.say("info string the game is over")
            self._announce("(none)")
        else:
            self._search()

    def _search(self) -> None:
        go, started = self.go, time.perf_counter()
        deadline = None if go.milliseconds is None else started + go.milliseconds / 1000
        for report in self.engine.search(
            self.history, Limits(go.depth, go.nodes, deadline), self.stop
        ):
            self.say(self._info(report, time.perf_counter() - started))
        self._announce(format_move(report.line[0]))

    def _announce(self, move: str) -> None:
        if self.go.is_infinite:
            self._stopped.wait()
        self.say(f"bestmove {move}")

    def _info(self, report: Report, seconds: float) -> str:
        mate = moves_to_the_end(report.score, len(self.rules.sides))
        score = f"cp {report.score}" if mate is None else f"mate {mate}"
        return (
            f"info depth {report.depth} score {score} nodes {report.nodes} "
            f"nps {round(report.nodes / max(seconds, 1e-6))} time {round(1000 * seconds)} "
            f"pv {' '.join(map(format_move, report.line))}"
        )

    def _divide(self, depth: int) -> None:
        position, total = self.history[-1], 0 if depth else 1
        for move, after in self._successors(position) if depth else ():
            leaves = self._leaves(after, depth - 1)
            if self.stop.is_set():
                self.say("info string perft was stopped")
                return
            self.say(f"{move}: {leaves}")
            total += leaves
        self.say(f"Nodes searched: {total}")

    def _leaves(self, position: Position, depth: int) -> int:
        """Compiled perft cannot be stopped, so it is given one short piece at a time."""
        if self.stop.is_set():
            return 0
        if depth <= 2 or self.engine.perft(position, 1) ** depth <= _LEAVES_BETWEEN_LOOKS_AT_STOP:
            return self.engine.perft(position, depth)
        return sum(self._leaves(after, depth - 1) for _, after in self._successors(position))

    def _successors(self, position: Position) -> list[tuple[str, Position]]:
        """Without a forced pass, which the engines' perft does not count either."""
        moves = self.rules.legal_moves(position)
        return [(format_move(move), self.rules.play(position, move)) for move in moves]

"""The `Engine` for the large boards: positions in, moves out, and the deepening in between.

`duel` and `crowd` each create it with their search, so a game compiles only the one it needs.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from firmware_sim.core.position import Move, Position
from firmware_sim.core.shipped import shipped
from firmware_sim.games.halma.greedy import greedy_move
from firmware_sim.games.halma.large_board import conduct, moves, race
from firmware_sim.games.halma.large_board.choices import keep_only, list_choices
from firmware_sim.games.halma.large_board.levels import LEVELS, add_whims
from firmware_sim.games.halma.large_board.translation import Translator
from firmware_sim.games.halma.large_board.views import full_table
from firmware_sim.games.halma.large_board.workspace import Workspace, new_workspace
from firmware_sim.games.halma.layer import Weights
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search import deepening, table
from firmware_sim.search.budget import must_halt, set_limits
from firmware_sim.search.interface import (
    DECISIVE,
    UNHURRIED,
    WIN_SCORE,
    Chooser,
    Engine,
    Limits,
    Pace,
    Report,
    Stop,
)
from firmware_sim.search.levels import Level
from firmware_sim.search.lines import best_line
from firmware_sim.search.records import allocate

_MAX_DEPTH = moves.MAX_PLIES - 2
_NODES_PER_ENTRY = 16
_RACE_MOVES_PER_DEPTH = 3


class _Finding(NamedTuple):
    depth: int
    score: int
    nodes: int
    line: list[int]


def shipped_weights(rules: Halma) -> Weights:
    return shipped(Weights, __name__, full_table(rules).name)()


class LargeBoardEngine(Engine):
    def __init__(
        self, rules: Halma, iterate: Callable[[Workspace, int], None], weights: Weights | None
    ) -> None:
        """Without weights, the evaluation is the sides' costs alone."""
        super().__init__(rules)
        self._translator = Translator(rules)
        self._work = new_workspace(rules, weights)
        self._race = allocate(race.Race)
        self._iterate = iterate
        self.with_weights = partial(LargeBoardEngine, rules, iterate)

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        return self.play_as(history, LEVELS[level], seed, stop, pace)

    def play_as(
        self,
        history: Sequence[Position],
        level: Level,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        limits = pace.limits(level.nodes, level.depth)
        self._empty_tables((limits.nodes or 0) // _NODES_PER_ENTRY)
        self._set_up(history[-1])
        add_whims(self._work.field, self._work.choices, level.whim, seed)
        for finding in self._deepen(history, limits, stop):
            yield self._translator.spell_out(history[-1], finding.line[:1])[0]

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        table.use_all(self._work.table)
        self._set_up(history[-1])
        if limits.moves:
            numbers = [self._translator.number(move) for move in limits.moves if move.path]
            keep_only(self._work.choices, numbers)
        for finding in self._deepen(history, limits, stop):
            if is_told := deepening.is_worth_a_report(finding.nodes, limits):
                yield self._report(history[-1], finding)
        if not is_told:
            yield self._report(history[-1], finding)

    def forget(self) -> None:
        self._empty_tables(None)

    def resize_table(self, megabytes: int) -> None:
        table.resize(self._work.table, megabytes)

    def perft(self, position: Position, depth: int) -> int:
        if depth > moves.MAX_PLIES:
            raise ValueError(f"perft goes to depth {moves.MAX_PLIES} at most")
        if depth == 0:
            return 1
        if self.rules.outcome(position):
            return 0
        self._set_up(position)
        work = self._work
        return moves.perft(work.field, work.stack, 0, work.choices.side, depth)

    def yardsticks(self) -> Mapping[str, Callable[[], Engine | Chooser]]:
        return {
            "greedy": lambda: partial(greedy_move, self.rules),
            "handmade": partial(self.with_weights, None),
        }

    def _empty_tables(self, entries: int | None) -> None:
        table.empty(self._work.table, entries)
        self._work.network.first_slots[:] = 0

    def _set_up(self, position: Position) -> None:
        work, turn = self._work, self.rules.sides.index(position.turn)
        self._translator.set_up(work.field, position)
        list_choices(work.field, work.network, work.stack, work.choices, turn)

    def _report(self, position: Position, finding: _Finding) -> Report:
        line = self._translator.spell_out(position, finding.line)
        return Report(finding.depth, finding.score, finding.nodes, line)

    def _deepen(
        self, history: Sequence[Position], limits: Limits, stop: Stop
    ) -> Iterator[_Finding]:
        """The search gives the score. In a race the beam gives the move, short of a win."""
        work = self._work
        field, choices, budget = work.field, work.choices, work.budget
        if not choices.count:
            costs = work.network.costs[0, : field.course.sides].tolist()
            own = costs.pop(choices.side)
            yield _Finding(depth=1, score=sum(costs) // len(costs) - own, nodes=0, line=[])
            return
        turn = history[-1].turn
        earlier = [
            self._translator.cells_of(past, turn) for past in history[:-1] if past.turn is turn
        ]
        conduct.steer(field, choices, earlier)
        racing = conduct.should_race(field, choices.side, earlier)
        race.begin(
            self._race,
            choices,
            mind_walls=conduct.must_mind_walls(field, choices.side),
            undisturbed=conduct.has_passed_all_rivals(field, choices.side),
        )

        budget.nodes = 0
        set_limits(budget, limits, stop)
        for depth in deepening.depths(limits, _MAX_DEPTH):
            self._iterate(work, depth)
            reached, score, line = (
                depth - bool(budget.halted),
                int(work.score),
                best_line(work.lines),
            )
            # A lost game is played out as a race, as there is nothing left to defend.
            racing |= score < -DECISIVE
            if racing and score < DECISIVE:
                width, horizon = min(2 << depth, race.MAX_WIDTH), _RACE_MOVES_PER_DEPTH * depth
                race.plan(field, self._race, work.stack, budget, choices, width, horizon)
                if self._race.best_move != line[0]:
                    line = [int(self._race.best_move)]
            yield _Finding(reached, score, int(budget.nodes), line)
            if score >= WIN_SCORE - depth or must_halt(budget) or stop.is_set():
                return

"""The `Engine` for the large boards: positions in, moves out, and the deepening in between."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.greedy import greedy_move
from firmware_sim.games.halma.large_board import conduct, moves, race
from firmware_sim.games.halma.large_board.choices import Choices, keep_only, list_choices
from firmware_sim.games.halma.large_board.evaluation import static_lead
from firmware_sim.games.halma.large_board.field import field_for
from firmware_sim.games.halma.large_board.grid import MOVE_BITS
from firmware_sim.games.halma.large_board.levels import LEVELS, add_whims
from firmware_sim.games.halma.large_board.search import MAX_DEPTH, Search, search_root
from firmware_sim.games.halma.large_board.translation import Translator
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search import deepening, table
from firmware_sim.search.budget import Budget, must_halt, set_limits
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
from firmware_sim.search.lines import best_line
from firmware_sim.search.records import allocate

_TABLE_MEGABYTES = 4
_NODES_PER_ENTRY = 16
_RACE_MOVES_PER_DEPTH = 3


class _Finding(NamedTuple):
    depth: int
    score: int
    nodes: int
    line: list[int]


def create(rules: Halma) -> Engine:
    return LargeBoardEngine(rules)


class LargeBoardEngine(Engine):
    def __init__(self, rules: Halma) -> None:
        super().__init__(rules)
        self._translator = Translator(rules)
        self._field = field_for(rules)
        self._choices = allocate(Choices)
        self._search = allocate(Search)
        self._race = allocate(race.Race)
        self._budget = allocate(Budget)
        table.set_up(self._search.table, _TABLE_MEGABYTES, MOVE_BITS)

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        limits = pace.limits(LEVELS[level].nodes, LEVELS[level].depth)
        self._empty_tables((limits.nodes or 0) // _NODES_PER_ENTRY)
        self._set_up(history[-1])
        add_whims(self._field, self._choices, LEVELS[level].whim, seed)
        for finding in self._deepen(history, limits, stop):
            yield self._translator.spell_out(history[-1], finding.line[:1])[0]

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        table.use_all(self._search.table)
        self._set_up(history[-1])
        if limits.moves:
            numbers = [self._translator.number(move) for move in limits.moves if move.path]
            keep_only(self._choices, numbers)
        for depth, score, nodes, line in self._deepen(history, limits, stop):
            spelt = self._translator.spell_out(history[-1], line)
            yield Report(depth, self._in_plies(score), nodes, spelt)

    def forget(self) -> None:
        self._empty_tables(None)

    def resize_table(self, megabytes: int) -> None:
        table.resize(self._search.table, megabytes)

    def perft(self, position: Position, depth: int) -> int:
        if depth > moves.MAX_PLIES:
            raise ValueError(f"perft goes to depth {moves.MAX_PLIES} at most")
        if depth == 0:
            return 1
        if self.rules.outcome(position):
            return 0
        self._set_up(position)
        return moves.perft(self._field, self._search.stack, 0, self._choices.side, depth)

    def yardsticks(self) -> Mapping[str, Callable[[], Engine | Chooser]]:
        return {"greedy": lambda: partial(greedy_move, self.rules)}

    def _empty_tables(self, entries: int | None) -> None:
        table.empty(self._search.table, entries)
        self._search.merits[:] = 0

    def _set_up(self, position: Position) -> None:
        self._translator.set_up(self._field, position)
        turn = self.rules.sides.index(position.turn)
        list_choices(self._field, self._search.stack, self._choices, turn)

    def _deepen(
        self, history: Sequence[Position], limits: Limits, stop: Stop
    ) -> Iterator[_Finding]:
        """Alpha-beta gives the score. In a race the beam gives the move, short of a proven win."""
        field, search, choices = self._field, self._search, self._choices
        if not choices.count:
            yield _Finding(depth=1, score=static_lead(field, choices.side), nodes=0, line=[])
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

        budget = self._budget
        budget.nodes = 0
        set_limits(budget, limits, stop)
        reached = 0
        for depth in deepening.depths(limits, MAX_DEPTH):
            if search_root(field, search, budget, choices, depth):
                reached, score = depth, int(search.score)
                line = best_line(search.lines)
            # A lost game is played out as a race, as there is nothing left to defend.
            racing |= score < -DECISIVE
            if racing and score < DECISIVE:
                width, horizon = min(2 << depth, race.MAX_WIDTH), _RACE_MOVES_PER_DEPTH * depth
                race.plan(field, self._race, search.stack, budget, choices, width, horizon)
                if self._race.best_move != line[0]:
                    line = [int(self._race.best_move)]
            yield _Finding(reached, score, int(budget.nodes), line)
            if score >= WIN_SCORE - depth or must_halt(budget) or stop.is_set():
                return

    def _in_plies(self, score: int) -> int:
        """Count a win's distance in the game's plies, of which the rivals' ply holds several."""
        if abs(score) <= DECISIVE:
            return score
        rounds, own_move = divmod(WIN_SCORE - abs(score), 2)
        decisive = WIN_SCORE - rounds * len(self.rules.sides) - own_move
        return decisive if score > 0 else -decisive

"""The engine as the firmware and the tools see it: iterative deepening around the search."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.chess.engine.codes import MOVE_BITS, NO_MOVE
from firmware_sim.games.chess.engine.levels import (
    LEVELS,
    against_bare_king,
    blind_spots,
    easily_missed,
)
from firmware_sim.games.chess.engine.line import begin_line
from firmware_sim.games.chess.engine.network import install
from firmware_sim.games.chess.engine.perft import count_leaves
from firmware_sim.games.chess.engine.search import search
from firmware_sim.games.chess.engine.translation import decode_move, encode_move, encode_position
from firmware_sim.games.chess.engine.weights import Weights, shipped_weights
from firmware_sim.games.chess.engine.workspace import EARLIER_PLIES, RULED_OUT, SEEN, Workspace
from firmware_sim.search import deepening, table
from firmware_sim.search.budget import set_limits
from firmware_sim.search.interface import (
    DECISIVE,
    INFINITE,
    UNHURRIED,
    WIN_SCORE,
    Engine,
    Limits,
    Pace,
    Report,
    Stop,
)
from firmware_sim.search.levels import Level
from firmware_sim.search.lines import MAX_PLY, best_line
from firmware_sim.search.records import allocate

_DEEPEST = 100
_TABLE_MEGABYTES = 32
_ASPIRING_FROM_DEPTH = 5
_FIRST_MARGIN = 12


class ChessEngine(Engine):
    def __init__(self, rules: Rules, weights: Weights) -> None:
        super().__init__(rules)
        self._work = allocate(Workspace)
        self._root = self._work.nodes[0]
        self._keyed: dict[int, tuple[Position, int]] = {}
        install(self._work.network, weights)
        table.set_up(self._work.table, _TABLE_MEGABYTES, MOVE_BITS)

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        if known := self.rules.book_move(history[-1], level, seed):
            return iter([known])
        return self.play_as(history, LEVELS[level], seed, stop, pace)

    def play_as(
        self,
        history: Sequence[Position],
        level: Level,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        work, position = self._work, history[-1]
        moves = [decode_move(move) for move in self._begin(history)]
        if len(moves) == 1:
            yield from moves
            return
        if len(position.pieces) == len(position.squares_of(position.turn)) + 1:
            level = against_bare_king(level)
        limits, label = pace.limits(level.nodes, level.depth), f"{seed} {self._root.board.key}"
        self._start_afresh(max(1024, limits.nodes or 0))
        work.blind_spots[:] = blind_spots(level, label) if level.blindness else SEEN
        biases = level.biases(moves, Random(label), easily_missed)
        for _ in self._iterations({encode_move(move): bias for move, bias in biases}, limits, stop):
            yield decode_move(best_line(work.lines)[0])

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        work, moves = self._work, self._begin(history)
        if limits.moves is not None:
            moves = [move for move in moves if decode_move(move) in limits.moves]
        table.use_all(work.table)
        work.blind_spots[:] = SEEN
        for depth in self._iterations(dict.fromkeys(moves, 0), limits, stop):
            if is_told := deepening.is_worth_a_report(work.budget.nodes, limits):
                yield self._report(depth)
        if not is_told:
            yield self._report(depth)

    def forget(self) -> None:
        self._start_afresh(None)

    def resize_table(self, megabytes: int) -> None:
        table.resize(self._work.table, megabytes)

    def perft(self, position: Position, depth: int) -> int:
        if depth >= MAX_PLY:
            raise ValueError(f"perft goes to depth {MAX_PLY - 1} at most")
        encode_position(position, self._root.board)
        return count_leaves(self._work, 0, depth) if depth > 0 else 1

    def _start_afresh(self, entries: int | None) -> None:
        work, experience = self._work, self._work.experience
        table.empty(work.table, entries)
        for merits in (experience.quiet, experience.sequel, experience.noisy):
            merits.fill(0)
        experience.corrections.fill(0)

    def _begin(self, history: Sequence[Position]) -> list[int]:
        """Set up the root, and list its moves."""
        work, root = self._work, self._root
        encode_position(history[-1], root.board)
        root.reversible = min(root.board.clock, len(history) - 1, EARLIER_PLIES)
        keys = self._keys_of(history[-1 - root.reversible :])
        work.keys[EARLIER_PLIES + 1 - len(keys) : EARLIER_PLIES + 1] = keys
        begin_line(work)
        count = count_leaves(work, 0, 1)
        moves: list[int] = root.listed.moves[:count].tolist()
        return moves

    def _keys_of(self, positions: Sequence[Position]) -> list[int]:
        """Those of the last search are kept: a hundred new ones take longer than a fast move."""
        known, scratch = self._keyed, self._work.nodes[1].board
        for position in positions:
            if id(position) not in known:
                encode_position(position, scratch)
                known[id(position)] = position, scratch.key  # While it is held, its id is its own.
        self._keyed = {id(position): known[id(position)] for position in positions}
        return [known[id(position)][1] for position in positions]

    def _iterations(self, biases: Mapping[int, int], limits: Limits, stop: Stop) -> Iterator[int]:
        """Deepen ply by ply among these moves, and yield the depth reached."""
        work, budget = self._work, self._work.budget
        work.biases.fill(RULED_OUT)
        work.biases[list(biases)] = list(biases.values())
        work.lines.moves[0, 0], budget.nodes = NO_MOVE, 0
        set_limits(budget, limits, stop)
        for depth in deepening.depths(limits, _DEEPEST):
            self._deepen(depth)
            if budget.halted:
                yield depth - 1
                return
            yield depth
            # Pruning may hide a shorter mate at first, so the search goes well beyond one.
            if 2 * (WIN_SCORE - abs(work.score)) + 4 <= depth:
                return

    def _deepen(self, depth: int) -> None:
        """Search in a window around the last score, which widens until the new one fits."""
        work, margin = self._work, _FIRST_MARGIN
        work.root_depth, score = depth, int(work.score)
        alpha, beta = -INFINITE, INFINITE
        if depth >= _ASPIRING_FROM_DEPTH and abs(score) < DECISIVE:
            alpha, beta = score - margin, score + margin
        while True:
            score = search(work, 0, depth, alpha, beta, False)
            if work.budget.halted or alpha < score < beta:
                return
            margin += margin // 2
            if score <= alpha:
                alpha, beta = max(score - margin, -INFINITE), (alpha + beta) // 2
            else:
                beta = min(score + margin, INFINITE)
                depth = max(depth - 1, work.root_depth - 2)

    def _report(self, depth: int) -> Report:
        work = self._work
        line = tuple(map(decode_move, best_line(work.lines)))
        return Report(depth, int(work.score), int(work.budget.nodes), line)


def create(rules: Rules) -> Engine:
    return ChessEngine(rules, shipped_weights())

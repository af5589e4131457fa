"""The chess engine's root: its moves, the game's repetitions, and the aspiration windows."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.chess.engine.board import set_position
from firmware_sim.games.chess.engine.encoding import MOVE_BITS, NO_MOVE, decode_move, encode_move
from firmware_sim.games.chess.engine.human.strength import (
    LEVELS_WITHOUT_SEARCH,
    faces_bare_king,
    root_biases,
    strength_at,
)
from firmware_sim.games.chess.engine.nnue import install
from firmware_sim.games.chess.engine.search import search
from firmware_sim.games.chess.engine.stack import perft, set_root
from firmware_sim.games.chess.engine.weights import Weights, shipped_weights
from firmware_sim.games.chess.engine.workspace import EARLIER_PLIES, NOT_SEARCHED, Workspace
from firmware_sim.jit.structs import allocate
from firmware_sim.search import transposition
from firmware_sim.search.driver import Iteration, SearchDriver
from firmware_sim.search.interface import (
    DECISIVE,
    INFINITE,
    UNHURRIED,
    WIN_SCORE,
    Engine,
    Limits,
    Pace,
    Stop,
)
from firmware_sim.search.levels import Level
from firmware_sim.search.plain import plain_engine

_TABLE_MEGABYTES = 32
_ASPIRATION_FROM_DEPTH = 5
_ASPIRATION_MARGIN = 12
_NODES_FOR_MATING = 3_000


@dataclass(frozen=True, slots=True)
class _RatedLevel(Level):
    """A search that leans towards the moves which people of this rating play."""

    rating: int = 0


def _level_at(rules: Rules, rating: int) -> Level:
    _, policy_weight, nodes = strength_at(rules, rating)
    return _RatedLevel(nodes=nodes, rating=rating) if policy_weight else Level(nodes=nodes)


class ChessEngine(SearchDriver[Workspace]):
    def __init__(self, rules: Rules, weights: Weights) -> None:
        levels = {
            number: _level_at(rules, rating)
            for number, rating in enumerate(rules.ratings, 1)
            if number > LEVELS_WITHOUT_SEARCH
        }
        super().__init__(rules, allocate(Workspace), levels)
        self._root = self._work.nodes[0]
        self._known_keys: dict[int, tuple[Position, int]] = {}
        install(self._work.network, weights)
        transposition.set_up(self._work.tt, _TABLE_MEGABYTES, MOVE_BITS)

    def play_at_rating(
        self,
        history: Sequence[Position],
        rating: int,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        rules, level = self.rules, _level_at(self.rules, rating)
        if not level.nodes:
            return plain_engine(rules).play_at_rating(history, rating, seed, stop, pace)
        if book_move := rules.book_move(history[-1], bisect_right(rules.ratings, rating), seed):
            return iter([book_move])
        return self.play_as(history, level, seed, stop, pace)

    def _adjust_level(self, history: Sequence[Position], level: Level) -> Level:
        if faces_bare_king(history[-1]):
            return Level(nodes=max(level.nodes or 0, _NODES_FOR_MATING))
        return level

    def _set_root(self, history: Sequence[Position], moves: frozenset[Move] | None) -> None:
        legal = self._load_position(history)
        self._set_biases(dict.fromkeys(legal if moves is None else map(encode_move, moves), 0))

    def _set_root_for_level(self, history: Sequence[Position], level: Level, seed: int) -> None:
        moves = [decode_move(move) for move in self._load_position(history)]
        if isinstance(level, _RatedLevel):
            biases = root_biases(self.rules, history, level.rating, seed)
        else:
            biases = dict(level.biases(moves, Random(f"{seed} {self._root.board.key}")))
        self._set_biases({encode_move(move): bias for move, bias in biases.items()})

    def _search_depth(self, depth: int, limits: Limits, stop: Stop) -> Iteration:
        """Search in a narrow window around the last score, and widen it until the new one fits.

        See https://www.chessprogramming.org/Aspiration_Windows.
        """
        work, margin = self._work, _ASPIRATION_MARGIN
        work.root_depth, score = depth, int(work.score)
        alpha, beta, search_depth = -INFINITE, INFINITE, depth
        if depth >= _ASPIRATION_FROM_DEPTH and abs(score) < DECISIVE:
            alpha, beta = score - margin, score + margin
        while True:
            score = search(work, 0, search_depth, alpha, beta, False)
            if work.budget.halted:
                return Iteration.HALTED
            if alpha < score < beta:
                break
            margin += margin // 2
            if score <= alpha:
                alpha, beta = max(score - margin, -INFINITE), (alpha + beta) // 2
            else:  # A move that fails high is confirmed at a slightly lower depth.
                beta = min(score + margin, INFINITE)
                search_depth = max(search_depth - 1, depth - 2)
        # Pruning may hide a shorter mate at first, so the search goes well beyond one.
        is_shortest_mate = 2 * (WIN_SCORE - abs(work.score)) + 4 <= depth
        return Iteration.FINAL if is_shortest_mate else Iteration.COMPLETE

    def _decode_move(self, position: Position, move: int) -> Move:
        return decode_move(move)

    def _decode_line(self, position: Position, moves: Sequence[int]) -> tuple[Move, ...]:
        """Without playing the moves by the plain rules, which is slow and not needed in chess."""
        return tuple(map(decode_move, moves))

    def _count_leaves(self, position: Position, depth: int) -> int:
        set_position(self._root.board, position)
        return perft(self._work, 0, depth)

    def _table_entries(self, nodes: int) -> int:
        return max(1024, nodes)

    def _clear_history(self) -> None:
        tables = self._work.histories
        for table in (tables.quiet, tables.continuation, tables.captures, tables.corrections):
            table.fill(0)

    def _load_position(self, history: Sequence[Position]) -> list[int]:
        """Make the last position the root, note those it could repeat, and return its moves."""
        work, root = self._work, self._root
        set_position(root.board, history[-1])
        root.reversible = min(root.board.halfmove_clock, len(history) - 1, EARLIER_PLIES)
        keys = self._keys_of(history[-1 - root.reversible :])
        work.keys[EARLIER_PLIES + 1 - len(keys) : EARLIER_PLIES + 1] = keys
        set_root(work)
        count = perft(work, 0, 1)
        moves: list[int] = root.move_list.moves[:count].tolist()
        return moves

    def _keys_of(self, positions: Sequence[Position]) -> list[int]:
        """Their Zobrist keys, kept from move to move: a hundred take longer than a fast search."""
        known, scratch = self._known_keys, self._work.nodes[1].board
        for position in positions:
            if id(position) not in known:
                set_position(scratch, position)
                known[id(position)] = position, scratch.key  # While it is held, its id is its own.
        self._known_keys = {id(position): known[id(position)] for position in positions}
        return [known[id(position)][1] for position in positions]

    def _set_biases(self, biases: Mapping[int, int]) -> None:
        """Search only these root moves, and add its bias to each one's score."""
        work = self._work
        work.biases.fill(NOT_SEARCHED)
        work.biases[list(biases)] = list(biases.values())
        work.pv.moves[0, 0] = NO_MOVE


def create(rules: Rules) -> Engine:
    return ChessEngine(rules, shipped_weights())

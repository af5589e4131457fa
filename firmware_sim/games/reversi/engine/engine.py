"""Joins the midgame's search and the solver into one engine."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from typing import cast

from firmware_sim.core.board import Side, square_at
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.reversi.engine import ending, midgame
from firmware_sim.games.reversi.engine.bitboards import SQUARES, bitboard
from firmware_sim.games.reversi.engine.greedy import greedy_move
from firmware_sim.games.reversi.engine.levels import LEVELS
from firmware_sim.games.reversi.engine.patterns import digits_by_rank, weight_numbers
from firmware_sim.games.reversi.engine.weights import Weights, shipped_weights
from firmware_sim.games.reversi.rules import enclosed_rows
from firmware_sim.search import deepening
from firmware_sim.search.interface import MOVE_SCORE, Chooser, Engine, Limits
from firmware_sim.search.negamax_engine import NegamaxEngine, State

_NAMES = [square_at((number % 8, number // 8)) for number in range(SQUARES)]
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}


def encode(position: Position) -> midgame.State:
    black, white = (
        bitboard(map(_NUMBERS.__getitem__, position.squares_of(side)))
        for side in (Side.BLACK, Side.WHITE)
    )
    return (black, white) if position.turn is Side.BLACK else (white, black)


def teach(knowledge: midgame.Knowledge, weights: Weights | None) -> None:
    """With no weights, every position is level."""
    knowledge.reader.digits[:] = digits_by_rank()
    if weights:
        knowledge.terms[:] = weights.terms.T[weight_numbers()]


class ReversiEngine(NegamaxEngine):
    def __init__(self, rules: Rules, weights: Weights) -> None:
        super().__init__(rules, midgame, LEVELS)
        teach(self.knowledge, weights)
        self._ending = ending.Ending(self._search)

    def encode(self, position: Position) -> State:
        return encode(position)

    def decode(self, position: Position, move: int) -> Move:
        return PASS if move == midgame.PASSING else Move((_NAMES[move],))

    def easily_missed(self, position: Position, move: Move) -> Iterable[Hashable]:
        return () if self.booty(position, move) else move.path

    def booty(self, position: Position, move: Move) -> int:
        """A beginner has no eye for the diagonals."""
        rows = enclosed_rows(position.pieces, position.turn, move.target)
        file, rank = move.target[0], move.target[1]
        return sum(len(row) for row in rows if file in row[0] or rank in row[0])

    def yardsticks(self) -> Mapping[str, Callable[[], Engine | Chooser]]:
        return {"greedy": lambda: partial(greedy_move, self.rules)}

    def _iterations(self, state: State, limits: Limits) -> Iterator[int]:
        search, empties = self._search, SQUARES - ((state[0] | state[1]) % 2**SQUARES).bit_count()
        for depth in super()._iterations(state, limits):
            yield depth
            is_over = search.budget.halted or deepening.is_last(depth, limits, SQUARES)
            if is_over or not search.guessed:
                return
            if ending.is_due(empties, depth, search.budget.nodes, limits):
                for is_solved in self._ending.narrow_down(cast(midgame.State, state)):
                    yield empties if is_solved else depth
                return

    def _score_if_behind(self, state: State, depth: int) -> int:
        return MOVE_SCORE * self._ending.bound(cast(midgame.State, state), -1)


def create(rules: Rules) -> Engine:
    return ReversiEngine(rules, shipped_weights())

"""Joins the midgame's search and the solver into one engine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import cast

from firmware_sim.core.board import Side, square_at
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.reversi.engine import endgame, midgame
from firmware_sim.games.reversi.engine.bitboards import SQUARES, bitboard
from firmware_sim.games.reversi.engine.levels import LEVELS
from firmware_sim.games.reversi.engine.patterns import digits_by_rank, weight_numbers
from firmware_sim.games.reversi.engine.weights import Weights, shipped_weights
from firmware_sim.search import deepening
from firmware_sim.search.interface import MOVE_SCORE, Chooser, Engine, Limits, Stop
from firmware_sim.search.negamax_engine import NegamaxEngine, State

_CORNERS = ("A1", "A8", "H1", "H8")


def greedy_move(rules: Rules, history: Sequence[Position], seed: int) -> Move:
    """A baseline that plays as children do: a corner if it can, else what turns the most discs."""
    position = history[-1]

    def appeal(move: Move) -> tuple[bool, int]:
        return move.target in _CORNERS, len(rules.play(position, move).squares_of(position.turn))

    moves = sorted(rules.legal_moves(position), key=str)
    Random(seed).shuffle(moves)
    return max(moves, key=appeal)


_NAMES = [square_at((number % 8, number // 8)) for number in range(SQUARES)]
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}


def encode(position: Position) -> midgame.State:
    black, white = (
        bitboard(map(_NUMBERS.__getitem__, position.squares_of(side)))
        for side in (Side.BLACK, Side.WHITE)
    )
    return (black, white) if position.turn is Side.BLACK else (white, black)


def install_weights(knowledge: midgame.Knowledge, weights: Weights | None) -> None:
    """Load the pattern weights. With none, every position is level."""
    knowledge.extractor.digits[:] = digits_by_rank()
    if weights:
        knowledge.terms[:] = weights.terms.T[weight_numbers()]


class ReversiEngine(NegamaxEngine):
    def __init__(self, rules: Rules, weights: Weights) -> None:
        super().__init__(rules, midgame, LEVELS)
        install_weights(self.knowledge, weights)
        self._solver = endgame.EndgameSolver(self._work)

    def encode(self, position: Position) -> State:
        return encode(position)

    def _decode_move(self, position: Position, move: int) -> Move:
        return PASS if move == midgame.PASS_MOVE else Move((_NAMES[move],))

    def baselines(self) -> Mapping[str, Callable[[], Engine | Chooser]]:
        return {"greedy": lambda: partial(greedy_move, self.rules)}

    def _deepen(self, limits: Limits, stop: Stop) -> Iterator[int]:
        """Deepen as usual until the endgame solver can take over."""
        state = cast(midgame.State, self._root)
        work, empties = self._work, SQUARES - ((state[0] | state[1]) % 2**SQUARES).bit_count()
        for depth in super()._deepen(limits, stop):
            yield depth
            is_over = (
                work.budget.halted or stop.is_set() or deepening.is_last(depth, limits, SQUARES)
            )
            if is_over or not work.is_heuristic:
                return
            if endgame.is_due(empties, depth, work.budget.nodes, limits):
                for is_solved in self._solver.solve_root(state):
                    yield empties if is_solved else depth
                return

    def _score_if_behind(self, state: State, depth: int) -> int:
        return MOVE_SCORE * self._solver.bound(cast(midgame.State, state), -1)


def create(rules: Rules) -> Engine:
    return ReversiEngine(rules, shipped_weights())

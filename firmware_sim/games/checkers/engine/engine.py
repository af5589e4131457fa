"""The checkers engine: between the firmware's positions and the compiled search."""

from collections.abc import Hashable, Iterator

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.checkers.board import KING, SQUARES
from firmware_sim.games.checkers.engine import game
from firmware_sim.games.checkers.engine.levels import LEVELS, easily_missed
from firmware_sim.games.checkers.engine.moves import BITS, State, path_of
from firmware_sim.games.checkers.engine.weights import Weights, shipped_weights
from firmware_sim.search.interface import Engine
from firmware_sim.search.negamax_engine import NegamaxEngine

_SQUARES: dict[Side, dict[int, Square]] = {
    Side.BLACK: dict(zip(BITS, SQUARES.values(), strict=True)),
    Side.WHITE: dict(zip(BITS, reversed(SQUARES.values()), strict=True)),
}


class CheckersEngine(NegamaxEngine):
    def __init__(self, rules: Rules, weights: Weights) -> None:
        super().__init__(rules, game, LEVELS)
        game.install_weights(self.knowledge, weights)
        self.knowledge.is_selective = True

    def encode(self, position: Position) -> State:
        own = rival = kings = 0
        for bit, square in _SQUARES[position.turn].items():
            if piece := position.pieces.get(square):
                own |= (piece.side is position.turn) << bit
                rival |= (piece.side is not position.turn) << bit
                kings |= (piece.kind == KING) << bit
        return own, rival, kings, 2 * position.rest + (position.turn is Side.WHITE)

    def _decode_move(self, position: Position, move: int) -> Move:
        return Move(tuple(_SQUARES[position.turn][bit] for bit in path_of(move)))

    def easily_missed(self, position: Position, move: Move) -> Iterator[Hashable]:
        return easily_missed(self.rules, position, move)


def create(rules: Rules) -> Engine:
    return CheckersEngine(rules, shipped_weights())

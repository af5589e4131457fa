"""The checkers engine and its levels."""

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.checkers.board import KING, SQUARES
from firmware_sim.games.checkers.engine import game
from firmware_sim.games.checkers.engine.moves import BITS, State, path_of
from firmware_sim.search.interface import Engine
from firmware_sim.search.levels import Level
from firmware_sim.search.negamax_engine import NegamaxEngine

LEVELS = {
    1: Level(depth=1, whim=300),
    2: Level(depth=1, whim=150),
    3: Level(depth=2, whim=90),
    4: Level(depth=3, whim=50),
    5: Level(nodes=500, whim=30),
    6: Level(nodes=2_000, whim=16),
    7: Level(nodes=10_000, whim=8),
    8: Level(nodes=60_000, whim=4),
    9: Level(nodes=500_000, whim=3),
    10: Level(nodes=5_000_000, whim=2),
}

_SQUARES: dict[Side, dict[int, Square]] = {
    Side.BLACK: dict(zip(BITS, SQUARES.values(), strict=True)),
    Side.WHITE: dict(zip(BITS, reversed(SQUARES.values()), strict=True)),
}


class CheckersEngine(NegamaxEngine):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, game, LEVELS)
        self.knowledge.crown = 30

    def encode(self, position: Position) -> State:
        own = rival = kings = 0
        for bit, square in _SQUARES[position.turn].items():
            if piece := position.pieces.get(square):
                own |= (piece.side is position.turn) << bit
                rival |= (piece.side is not position.turn) << bit
                kings |= (piece.kind == KING) << bit
        return own, rival, kings, 2 * position.rest + (position.turn is Side.WHITE)

    def decode(self, position: Position, move: int) -> Move:
        return Move(tuple(_SQUARES[position.turn][bit] for bit in path_of(move)))


def create(rules: Rules) -> Engine:
    return CheckersEngine(rules)

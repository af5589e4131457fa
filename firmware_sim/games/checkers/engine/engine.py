"""The checkers engine: between the firmware's positions and the compiled search."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from firmware_sim.core.board import Side, Square
from firmware_sim.core.chance import derive
from firmware_sim.core.position import Move, Piece, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.checkers.board import KING, SQUARES, may_head
from firmware_sim.games.checkers.engine import game
from firmware_sim.games.checkers.engine.levels import LEVELS, CheckersLevel
from firmware_sim.games.checkers.engine.moves import BITS, State, path_of
from firmware_sim.games.checkers.engine.tablebase import KINGS_ONLY
from firmware_sim.games.checkers.engine.weights import Weights, shipped_weights
from firmware_sim.games.checkers.rules import captured_by, captures
from firmware_sim.search.interface import UNHURRIED, Engine, Limits, Pace, Report, Stop
from firmware_sim.search.levels import Level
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
        """Each jump after the first, each hop backwards, and that to give a piece may be good."""
        for number, hop in enumerate(pairwise(move.path)):
            if number or not may_head(Piece(position.turn), *hop):
                yield hop
        if any(captures(self.rules.play(position, move))):
            yield move

    def pieces_won(self, position: Position, move: Move) -> int:
        return len(captured_by(move.path))

    def play_as(
        self,
        history: Sequence[Position],
        level: Level,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        failings = level if isinstance(level, CheckersLevel) else CheckersLevel()
        position = history[-1]
        carelessness = failings.carelessness if len(position.pieces) > failings.known_pieces else 0
        is_careless = derive(seed, self.encode(position)) % 100 < carelessness
        self._see(failings.known_pieces, is_careless)
        level = replace(level, depth=1) if is_careless else level
        return super().play_as(history, level, seed, stop, pace)

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        self._see(KINGS_ONLY)
        return super().search(history, limits, stop)

    def _see(self, known_pieces: int, is_careless: bool = False) -> None:
        self.knowledge.known_pieces, self.knowledge.is_careless = known_pieces, is_careless


def create(rules: Rules) -> Engine:
    return CheckersEngine(rules, shipped_weights())

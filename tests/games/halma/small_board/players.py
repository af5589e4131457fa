"""Positions, opponents and whole games for the tests."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from hypothesis import strategies

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import Engine, Limits, Report, Stop
from tests.support import with_stones

Player: TypeAlias = Callable[[Sequence[Position]], Move]

SQUARES = sorted(HALMA.board.points)


def position_from(text: str) -> Position:
    return HALMA.notation.parse_position(text)


def placed(squares: Sequence[Square], turn: Side, move_number: int = 20) -> Position:
    """The first ten squares hold White's stones, and the next ten Black's."""
    stones = {square: HALMA.sides[index // 10] for index, square in enumerate(squares[:20])}
    return with_stones(stones, turn, move_number)


def scattered(seed: int) -> Position:
    return placed(Random(seed).sample(SQUARES, 20), HALMA.sides[seed % 2])


any_positions = strategies.builds(
    placed, strategies.permutations(SQUARES), strategies.sampled_from(HALMA.sides)
)


def analysis(engine: Engine, history: Sequence[Position], limits: Limits) -> Report:
    return [*engine.search(history, limits, Stop())][-1]


def searcher(engine: Engine, nodes: int) -> Player:
    return lambda history: analysis(engine, history, Limits(nodes=nodes)).line[0]


def level(engine: Engine, number: int, seed: int = 0) -> Player:
    return lambda history: [*engine.play(history, number, seed, Stop())][-1]


def advance(side: Side, square: Square) -> int:
    """The diagonal that a square lies on, counted from the side's own corner."""
    file, rank = HALMA.board.points[square]
    return 7 + (rank - file if side is Side.WHITE else file - rank)


def greedy(seed: int, staying: Sequence[Square] = ()) -> Player:
    """Gains the most ground, and never moves the stones on the `staying` squares."""
    chance = Random(seed)

    def choose(history: Sequence[Position]) -> Move:
        position = history[-1]

        def appeal(move: Move) -> tuple[bool, int, float]:
            outcome = HALMA.outcome(HALMA.play(position, move))
            safe = outcome is None or outcome.winner is position.turn
            gain = advance(position.turn, move.target) - advance(position.turn, move.origin)
            return safe, gain, chance.random()

        moves = (move for move in HALMA.legal_moves(position) if move.origin not in staying)
        return max(moves, key=appeal)

    return choose


def play_out(
    white: Player, black: Player, start: Position | None = None, plies: int = 150
) -> list[Position]:
    """The positions of a game, up to its end or the limit. Every move must be legal."""
    history = [start or HALMA.start()]
    while len(history) <= plies and not HALMA.outcome(history[-1]):
        position = history[-1]
        move = (white if position.turn is Side.WHITE else black)(history[-32:])
        assert position.pieces[move.origin].side is position.turn
        assert move in HALMA.completions(position, move.path[:1])
        history.append(HALMA.play(position, move))
    return history


def winner(history: Sequence[Position]) -> Side | None:
    outcome = HALMA.outcome(history[-1])
    return outcome.winner if outcome else None

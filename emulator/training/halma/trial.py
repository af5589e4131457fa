"""Plays new weights against the shipped ones, with the same search and equal nodes."""

from collections.abc import Iterator

from firmware_sim.core.board import Side
from firmware_sim.games.halma.small_board.engine import SmallBoardEngine
from firmware_sim.games.halma.small_board.weights import Weights, shipped_weights
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import MOVE_SCORE, Stop
from firmware_sim.search.levels import Level

_OPENING_PLIES = 4
_MAX_PLIES = 150
_WHIMSICAL = Level(nodes=0, whim=3 * MOVE_SCORE)
_SERIOUS = Level(nodes=20_000, whim=1)


def trial_points(weights: Weights, games: int) -> Iterator[float]:
    """The new weights' points, game by game. Each opening is played with both colours."""
    new, shipped = SmallBoardEngine(HALMA, weights), SmallBoardEngine(HALMA, shipped_weights())
    for number in range(games):
        seed, colour = divmod(number, 2)
        new_side = HALMA.sides[colour]
        winner = _winner({new_side: new, HALMA.side_after(new_side): shipped}, shipped, seed)
        yield 0.5 if winner is None else float(winner is new_side)


def _winner(
    players: dict[Side, SmallBoardEngine], opener: SmallBoardEngine, seed: int
) -> Side | None:
    history = [HALMA.start()]
    for ply in range(_MAX_PLIES):
        position = history[-1]
        engine, level = (
            (opener, _WHIMSICAL) if ply < _OPENING_PLIES else (players[position.turn], _SERIOUS)
        )
        *_, move = engine.play_as(history, level, seed, Stop())
        history.append(HALMA.play(position, move))
        if outcome := HALMA.outcome(history[-1]):
            return outcome.winner
    return None

"""Plays new weights against the shipped ones, with the same search and equal nodes."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import MOVE_SCORE, Stop
from firmware_sim.search.levels import Level

_WHIMSICAL = Level(nodes=0, whim=3 * MOVE_SCORE)
_SERIOUS = Level(nodes=20_000, whim=1)


class Contender(Protocol):
    rules: Rules

    def play_as(
        self, history: Sequence[Position], level: Level, seed: int, stop: Stop
    ) -> Iterator[Move]: ...


def points_against(
    new: Contender, shipped: Contender, games: int, opening_plies: int = 4, max_plies: int = 150
) -> Iterator[float]:
    """The new weights' points, game by game. Each opening is played with both colours."""
    rules = new.rules
    for number in range(games):
        seed, colour = divmod(number, 2)
        game, new_side = Game(rules, rules.start()), rules.sides[colour]
        while not (outcome := game.outcome()) and game.ply < max_plies:
            is_opening = game.ply < opening_plies
            engine = new if game.position.turn is new_side and not is_opening else shipped
            level = _WHIMSICAL if is_opening else _SERIOUS
            *_, move = engine.play_as(game.recent_positions, level, seed, Stop())
            game.play(move)
        yield float(outcome.winner is new_side) if outcome and outcome.winner else 0.5

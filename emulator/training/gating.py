"""The gating match: new weights against the shipped ones, with the same search and equal nodes."""

from collections.abc import Iterator
from typing import Any

from firmware_sim.core.game import Game
from firmware_sim.search.driver import SearchDriver
from firmware_sim.search.interface import MOVE_SCORE, Stop
from firmware_sim.search.levels import Level

_OPENING = Level(nodes=0, noise=3 * MOVE_SCORE)
_MATCH = Level(nodes=20_000, noise=1)


def points_against(
    new: SearchDriver[Any],
    shipped: SearchDriver[Any],
    games: int,
    opening_plies: int = 4,
    max_plies: int = 150,
) -> Iterator[float]:
    """The new weights' points, game by game. Each opening is played with both colours."""
    rules = new.rules
    for number in range(games):
        seed, colour = divmod(number, 2)
        game, new_side = Game(rules, rules.start()), rules.sides[colour]
        while not (outcome := game.outcome()) and game.ply < max_plies:
            is_opening = game.ply < opening_plies
            engine = new if game.position.turn is new_side and not is_opening else shipped
            level = _OPENING if is_opening else _MATCH
            *_, move = engine.play_as(game.recent_positions, level, seed, Stop())
            game.play(move)
        yield float(outcome.winner is new_side) if outcome and outcome.winner else 0.5

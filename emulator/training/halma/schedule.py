"""What a training run does in each of its rounds."""

import math

from emulator.training.course import Recipe

GAMES_A_ROUND = 4_000

_FIRST_NODES = 50
_FIRST_RATE, _LAST_RATE = 1.5e-3, 2e-5
_RAMP = 0.6
"""The share of a run over which its searches grow to their full size."""


def rounds_of(recipe: Recipe) -> int:
    return math.ceil(recipe.games / GAMES_A_ROUND)


def games_before(recipe: Recipe, round_number: int) -> int:
    return min(recipe.games, round_number * GAMES_A_ROUND)


def nodes_in(recipe: Recipe, round_number: int) -> int:
    """A young network learns as much from short searches, which cost far less."""
    first = min(_FIRST_NODES, recipe.nodes)
    grown = min(1, round_number / (_RAMP * rounds_of(recipe)))
    return round(first * math.pow(recipe.nodes / first, grown))


def learning_rate_in(recipe: Recipe, round_number: int) -> float:
    remaining = (1 + math.cos(math.pi * round_number / (rounds_of(recipe) + 1))) / 2
    return _LAST_RATE + remaining * (_FIRST_RATE - _LAST_RATE)

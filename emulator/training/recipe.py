"""What a training run does in each of its rounds."""

import math
from dataclasses import dataclass

GAMES_A_ROUND = 4_000

_FIRST_NODES = 50
_FIRST_RATE, _LAST_RATE = 1.5e-3, 2e-5
_RAMP = 0.6
"""The share of a run over which its searches grow to their full size."""


@dataclass(frozen=True, slots=True)
class Recipe:
    games: int
    nodes: int
    seed: int

    @property
    def rounds(self) -> int:
        return math.ceil(self.games / GAMES_A_ROUND)

    def games_before(self, round_number: int) -> int:
        return min(self.games, round_number * GAMES_A_ROUND)

    def nodes_in(self, round_number: int) -> int:
        """A young network learns as much from short searches, which cost far less."""
        first = min(_FIRST_NODES, self.nodes)
        grown = min(1, round_number / (_RAMP * self.rounds))
        return round(first * math.pow(self.nodes / first, grown))

    def learning_rate_in(self, round_number: int) -> float:
        remaining = (1 + math.cos(math.pi * round_number / (self.rounds + 1))) / 2
        return _LAST_RATE + remaining * (_FIRST_RATE - _LAST_RATE)

    def __str__(self) -> str:
        return f"--games {self.games} --nodes {self.nodes} --seed {self.seed}"

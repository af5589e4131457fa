"""The computer's Nim. Its lower levels see through the piles only once they are small."""

from functools import cache

from firmware_sim.core.position import Position
from firmware_sim.games.nim.rules import Nim, heights, mover_wins
from firmware_sim.search.interface import Engine
from firmware_sim.search.perfect import PERFECT, PerfectEngine, SolvedLevel, before_move, win_in

LEVELS = {
    1: SolvedLevel(horizon=0),
    2: SolvedLevel(horizon=2),
    3: SolvedLevel(horizon=3, perfect_percent=20),
    4: SolvedLevel(horizon=4, perfect_percent=30),
    5: SolvedLevel(horizon=5, perfect_percent=40),
    6: SolvedLevel(horizon=6, perfect_percent=50),
    7: SolvedLevel(horizon=8, perfect_percent=55),
    8: SolvedLevel(horizon=10, perfect_percent=65),
    9: SolvedLevel(horizon=12, perfect_percent=75),
    10: PERFECT,
}


class NimEngine(PerfectEngine):
    rules: Nim

    def score(self, position: Position) -> int:
        return _score(tuple(sorted(heights(position))), self.rules.last_stone_loses)

    def difficulty(self, position: Position) -> int:
        return len(position.pieces)


@cache
def _score(piles: tuple[int, ...], last_stone_loses: bool) -> int:
    if not mover_wins(piles, last_stone_loses):
        # A stone from the pile with the fewest factors of 2 can only be answered by taking one.
        # Where the last stone loses, the winner takes two at once as the last large pile goes.
        return -win_in(sum(piles) - (last_stone_loses and max(piles) > 1))
    successors = (
        tuple(sorted((*piles[:index], lower, *piles[index + 1 :])))
        for index, height in enumerate(piles)
        for lower in range(height)
    )
    lost = (each for each in successors if not mover_wins(each, last_stone_loses))
    return max((before_move(_score(each, last_stone_loses)) for each in lost), default=win_in(0))


def create(rules: Nim) -> Engine:
    return NimEngine(rules, LEVELS)

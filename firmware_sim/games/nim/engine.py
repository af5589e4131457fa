"""The computer's Nim. Its lower levels see through the piles only once they are small."""

from functools import cache

from firmware_sim.core.position import Position
from firmware_sim.games.nim.rules import Nim, heights, mover_wins
from firmware_sim.search.interface import Engine
from firmware_sim.search.perfect import PERFECT, Grasp, PerfectEngine, before_move, win_in

LEVELS = {
    1: Grasp(sight=0),
    2: Grasp(sight=2),
    3: Grasp(sight=3, insight=20),
    4: Grasp(sight=4, insight=30),
    5: Grasp(sight=5, insight=40),
    6: Grasp(sight=6, insight=50),
    7: Grasp(sight=8, insight=55),
    8: Grasp(sight=10, insight=65),
    9: Grasp(sight=12, insight=75),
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
    followers = (
        tuple(sorted((*piles[:index], lower, *piles[index + 1 :])))
        for index, height in enumerate(piles)
        for lower in range(height)
    )
    lost = (each for each in followers if not mover_wins(each, last_stone_loses))
    return max((before_move(_score(each, last_stone_loses)) for each in lost), default=win_in(0))


def create(rules: Nim) -> Engine:
    return NimEngine(rules, LEVELS)

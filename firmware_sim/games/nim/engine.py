"""The computer's Nim. Its lower levels see through the piles only once they are small."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from firmware_sim.core.chance import derive
from firmware_sim.core.position import Move, Position
from firmware_sim.games.nim.rules import Nim, heights, mover_wins
from firmware_sim.search.interface import UNHURRIED, WIN_SCORE, Engine, Limits, Pace, Report, Stop


class Level(NamedTuple):
    stones: int
    """With no more than these left, it makes no mistake."""
    insight: int
    """With more, the chance in percent that it finds the best move all the same."""


LEVELS = {
    1: Level(stones=2, insight=0),
    2: Level(stones=4, insight=0),
    3: Level(stones=5, insight=15),
    4: Level(stones=6, insight=30),
    5: Level(stones=7, insight=45),
    6: Level(stones=8, insight=60),
    7: Level(stones=10, insight=70),
    8: Level(stones=12, insight=80),
    9: Level(stones=14, insight=90),
    10: Level(stones=64, insight=100),
}


class NimEngine(Engine):
    rules: Nim

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        position, (stones, insight) = history[-1], LEVELS[level]
        moves = sorted(self.rules.legal_moves(position), key=lambda move: derive(seed, move))
        if len(position.pieces) <= stones or derive(seed, "insight") % 100 < insight:
            yield max(moves, key=lambda move: self._score(position, move))
        else:  # Even a guess does not take the last stone for nothing, or leave it.
            yield max(moves, key=lambda move: self._at_a_glance(position, move))

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        position = history[-1]
        moves = sorted(limits.allowed(self.rules.legal_moves(position)), key=str)
        best = max(moves, key=lambda move: self._score(position, move))
        score = self._score(position, best)
        yield Report(WIN_SCORE - abs(score), score, len(moves), (best,))

    def _score(self, position: Position, move: Move) -> int:
        piles, misere = heights(self.rules.play(position, move)), self.rules.last_stone_loses
        score = WIN_SCORE - 1 - _plies_to_the_end(tuple(sorted(piles)), misere)
        return -score if mover_wins(piles, misere) else score

    def _at_a_glance(self, position: Position, move: Move) -> int:
        outcome = self.rules.outcome(self.rules.play(position, move))
        return 0 if outcome is None else 1 if outcome.winner is position.turn else -1


@cache
def _plies_to_the_end(piles: tuple[int, ...], last_stone_loses: bool) -> int:
    """If the winner hurries and the loser holds out. The piles are sorted."""
    if not any(piles):
        return 0
    followers = {
        tuple(sorted((*piles[:index], lower, *piles[index + 1 :])))
        for index, height in enumerate(piles)
        for lower in range(height)
    }
    if not mover_wins(piles, last_stone_loses):
        return 1 + max(_plies_to_the_end(each, last_stone_loses) for each in followers)
    lost = (each for each in followers if not mover_wins(each, last_stone_loses))
    return 1 + min(_plies_to_the_end(each, last_stone_loses) for each in lost)


def create(rules: Nim) -> Engine:
    return NimEngine(rules)

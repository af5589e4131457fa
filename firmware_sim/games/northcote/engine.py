"""The computer's Northcote. Its lower levels see through the gaps only once they are small."""

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.northcote.rules import columns_of, imbalance
from firmware_sim.search.interface import Engine
from firmware_sim.search.perfect import PERFECT, PerfectEngine, SolvedLevel, win_in

LEVELS = {
    1: SolvedLevel(horizon=-1, noise=3),
    2: SolvedLevel(horizon=0, noise=2),
    3: SolvedLevel(horizon=1),
    4: SolvedLevel(horizon=2),
    5: SolvedLevel(horizon=3, perfect_percent=10),
    6: SolvedLevel(horizon=4, perfect_percent=20),
    7: SolvedLevel(horizon=4, perfect_percent=45),
    8: SolvedLevel(horizon=5, perfect_percent=55),
    9: SolvedLevel(horizon=6, perfect_percent=70),
    10: PERFECT,
}


class NorthcoteEngine(PerfectEngine):
    def score(self, position: Position) -> int:
        """The winner has to take away every square that the loser's pieces can reach.

        The loser can make that go one square at a time: by stepping back, or by narrowing the gap
        with the fewest factors of 2, which only a single step answers.
        """
        columns = columns_of(position)
        excess = imbalance(columns)
        if not excess:
            return -win_in(2 * sum(len(column.own_ranks) - 1 for column in columns))
        room = sum(len(column.rival_ranks) - 1 for column in columns)
        longest_advance = max(column.gap - (column.gap ^ excess) for column in columns)
        return win_in(1 + 2 * (room - longest_advance))

    def difficulty(self, position: Position) -> int:
        return sum(column.gap for column in columns_of(position))

    def heuristic(self, position: Position, move: Move) -> int:
        """1 for a move that narrows a gap, and else 0."""
        return self.difficulty(self.rules.play(position, move)) < self.difficulty(position)


def create(rules: Rules) -> Engine:
    return NorthcoteEngine(rules, LEVELS)

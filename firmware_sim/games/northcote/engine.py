"""The computer's Northcote. Its lower levels see through the gaps only once they are small."""

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.northcote.rules import columns_of, imbalance
from firmware_sim.search.interface import Engine
from firmware_sim.search.perfect import PERFECT, Grasp, PerfectEngine, win_in

LEVELS = {
    1: Grasp(sight=-1, whim=3),
    2: Grasp(sight=0, whim=2),
    3: Grasp(sight=1),
    4: Grasp(sight=2),
    5: Grasp(sight=3, insight=10),
    6: Grasp(sight=4, insight=20),
    7: Grasp(sight=4, insight=45),
    8: Grasp(sight=5, insight=55),
    9: Grasp(sight=6, insight=70),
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

    def instinct(self, position: Position, move: Move) -> int:
        """Forward."""
        return self.difficulty(self.rules.play(position, move)) < self.difficulty(position)


def create(rules: Rules) -> Engine:
    return NorthcoteEngine(rules, LEVELS)

"""The computer's Fox and Geese. A level's sight is how many plies ahead it sees the end."""

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.fox_and_geese.rules import BOARD, fox_in, rank_of
from firmware_sim.games.fox_and_geese.solution import solution_for
from firmware_sim.search.interface import WIN_SCORE, Engine
from firmware_sim.search.perfect import PERFECT, Grasp, PerfectEngine, before_move

LEVELS = {
    1: Grasp(sight=0, whim=32),
    2: Grasp(sight=3, whim=16),
    3: Grasp(sight=7, whim=12),
    4: Grasp(sight=9, insight=10, whim=8),
    5: Grasp(sight=11, insight=15, whim=5),
    6: Grasp(sight=12, insight=25, whim=3),
    7: Grasp(sight=13, insight=30, whim=2),
    8: Grasp(sight=14, insight=50, whim=2),
    9: Grasp(sight=16, insight=65, whim=2),
    10: PERFECT,
}


class FoxAndGeeseEngine(PerfectEngine):
    def score(self, position: Position) -> int:
        rules, geese = self.rules, position.squares_of(Side.WHITE)
        if fox := fox_in(position):
            return solution_for(len(geese)).score(fox, geese, position.turn is Side.BLACK)
        placed = (rules.play(position, move) for move in rules.legal_moves(position))
        return max((before_move(self.score(each)) for each in placed), default=-WIN_SCORE)

    def instinct(self, position: Position, move: Move) -> int:
        """The fox heads up the middle. The geese keep abreast, and out of each other's lanes."""
        file, rank = BOARD.points[move.target]
        if position.turn is Side.BLACK:
            return 2 * rank + min(file, BOARD.files - 1 - file)
        keeps_lane = file // 2 == BOARD.points[move.origin][0] // 2
        return 2 * rank_of(move.origin) + 3 * keeps_lane


def create(rules: Rules) -> Engine:
    solution_for(len(rules.start().pieces))  # Now, and not on the time for the first move.
    return FoxAndGeeseEngine(rules, LEVELS)

"""The computer's Fox and Geese. A level's horizon is how many plies ahead it sees the end."""

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.fox_and_geese.rules import BOARD, fox_in, rank_of
from firmware_sim.games.fox_and_geese.solution import solution_for
from firmware_sim.search.interface import WIN_SCORE, Engine
from firmware_sim.search.perfect import PERFECT, PerfectEngine, SolvedLevel, before_move

LEVELS = {
    1: SolvedLevel(horizon=0, noise=32),
    2: SolvedLevel(horizon=3, noise=16),
    3: SolvedLevel(horizon=7, noise=12),
    4: SolvedLevel(horizon=9, perfect_percent=10, noise=8),
    5: SolvedLevel(horizon=11, perfect_percent=15, noise=5),
    6: SolvedLevel(horizon=12, perfect_percent=25, noise=3),
    7: SolvedLevel(horizon=13, perfect_percent=30, noise=2),
    8: SolvedLevel(horizon=14, perfect_percent=50, noise=2),
    9: SolvedLevel(horizon=16, perfect_percent=65, noise=2),
    10: PERFECT,
}


class FoxAndGeeseEngine(PerfectEngine):
    def score(self, position: Position) -> int:
        rules, geese = self.rules, position.squares_of(Side.WHITE)
        if fox := fox_in(position):
            return solution_for(len(geese)).score(fox, geese, position.turn is Side.BLACK)
        placed = (rules.play(position, move) for move in rules.legal_moves(position))
        return max((before_move(self.score(each)) for each in placed), default=-WIN_SCORE)

    def heuristic(self, position: Position, move: Move) -> int:
        """The fox heads up the middle. The geese keep abreast, and out of each other's lanes."""
        file, rank = BOARD.points[move.target]
        if position.turn is Side.BLACK:
            return 2 * rank + min(file, BOARD.files - 1 - file)
        keeps_lane = file // 2 == BOARD.points[move.origin][0] // 2
        return 2 * rank_of(move.origin) + 3 * keeps_lane


def create(rules: Rules) -> Engine:
    solution_for(len(rules.start().pieces))  # Now, and not on the time for the first move.
    return FoxAndGeeseEngine(rules, LEVELS)

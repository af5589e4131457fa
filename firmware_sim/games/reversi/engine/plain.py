"""The plain engine of Reversi, which plays levels 1 to 5."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.reversi.engine.levels import PLAIN_LEVELS
from firmware_sim.games.reversi.engine.patterns import (
    EMPTIES_LANE,
    FIRST_FEATURES,
    MOBILITY_LANE,
    MOVE_COUNTS,
    digits_by_rank,
    weight_numbers,
)
from firmware_sim.games.reversi.engine.weights import CURVE_BITS, CURVES, TERM_UNIT, shipped_weights
from firmware_sim.games.reversi.rules import enclosed_rows
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.levels import Level
from firmware_sim.search.plain import PlainEngine

_SQUARES = 64


class ReversiPlain(PlainEngine):
    levels = PLAIN_LEVELS

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._digits = digits_by_rank()

    def evaluate(self, position: Position) -> int:
        sides = position.turn, self.rules.side_after(position.turn)
        numbers = np.zeros(len(FIRST_FEATURES), np.int64)
        for digit, side in enumerate(sides, 1):
            ranks = [0] * 8
            for file, rank in map(self.rules.board.points.__getitem__, position.squares_of(side)):
                ranks[rank] |= 1 << file
            numbers += digit * self._digits[range(8), ranks].sum(axis=0, dtype=np.int64)
        own, rival = (
            min(len([*self.rules.legal_moves(replace(position, turn=side))]), MOVE_COUNTS - 1)
            for side in sides
        )
        numbers[MOBILITY_LANE] = own * MOVE_COUNTS + rival
        numbers[EMPTIES_LANE] = empties = _SQUARES - len(position.pieces)
        terms = shipped_weights().terms[:, weight_numbers()[FIRST_FEATURES + numbers]]
        score = int(terms.sum(axis=1, dtype=np.int64) @ CURVES[empties]) * TERM_UNIT >> CURVE_BITS
        most = _SQUARES * MOVE_SCORE - 1  # Less than a game that is won with every disc.
        return max(-most, min(score, most))

    def exact_score(self, position: Position) -> int | None:
        """The final margin. The empty squares go to the winner."""
        if not self.rules.outcome(position):
            return None
        discs = len(position.pieces)
        lead = 2 * len(position.squares_of(position.turn)) - discs
        return MOVE_SCORE * (lead + (_SQUARES - discs) * ((lead > 0) - (lead < 0)))

    def root_biases(
        self, history: Sequence[Position], moves: Sequence[Move], level: Level, seed: int
    ) -> dict[Move, int]:
        """A beginner wants to flip many discs, and has no eye for the diagonals."""
        position = history[-1]
        flips = {move: straight_flips(position, move) for move in moves}
        biases = level.biases(
            moves, self.chance(position, seed), lambda move: () if flips[move] else move.path
        )
        return {move: bias + level.greed * flips[move] for move, bias in biases}


def straight_flips(position: Position, move: Move) -> int:
    """How many discs a move flips along its rank and its file."""
    if move == PASS:
        return 0
    file, rank = move.target[0], move.target[1]
    rows = enclosed_rows(position.pieces, position.turn, move.target)
    return sum(len(row) for row in rows if file in row[0] or rank in row[0])


def create(rules: Rules) -> PlainEngine:
    return ReversiPlain(rules)

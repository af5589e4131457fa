"""Winning chances, and the grades and the accuracy that follow from them.

The thresholds and the formula of accuracy are those of Lichess: https://lichess.org/page/accuracy
"""

import math
from collections.abc import Sequence
from enum import IntEnum
from statistics import fmean, harmonic_mean
from typing import NamedTuple

from firmware_sim.core.texts import Text
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE, WIN_SCORE

_SURE = 6.0
"""The log-odds of a forced win that is just ahead: 99.75%."""
_SUREST_GUESS = 4.0
"""The most that a lead counts for where no forced win is in sight: 98.2%."""


class Curve(NamedTuple):
    """A logistic curve from an engine's score to the chance of winning, a draw counting half.

    `python -m tests.benchmarks.winning_chances` fits each game's.
    """

    slope: float = 0.5
    """The log-odds that a lead of one move, pawn, man or disc is worth."""
    half_life: float = math.inf
    """The plies after which a forced win is worth half its log-odds.

    It is finite in games that the engine solves, where people do not find a win 30 plies away.
    """

    def chance(self, score: int, sides: int = 2) -> float:
        """The chance of winning with this score, in per cent."""
        if abs(score) > DECISIVE:
            plies = WIN_SCORE - abs(score)
            log_odds = math.copysign(_SURE * 0.5 ** (plies / self.half_life), score)
        else:
            log_odds = max(-_SUREST_GUESS, min(self.slope * score / MOVE_SCORE, _SUREST_GUESS))
        return 100 / (1 + (sides - 1) * math.exp(-log_odds))


class Grade(IntEnum):
    """How bad a move is. The value is the least loss of winning chance that earns it."""

    GOOD = 0
    INACCURACY = 5
    MISTAKE = 10
    BLUNDER = 15

    @classmethod
    def for_loss(cls, points: float) -> "Grade":
        return max((grade for grade in cls if grade <= points), default=cls.GOOD)

    @property
    def word(self) -> str:
        """The stable name, for programs."""
        return self.name.lower()

    @property
    def label(self) -> Text:
        return _SPELLINGS[self][0]

    @property
    def mark(self) -> str:
        """What annotators write after the move."""
        return _SPELLINGS[self][1]

    @property
    def nag(self) -> int | None:
        """The mark as PGN's numeric annotation glyph."""
        return _SPELLINGS[self][2]


_SPELLINGS = {
    Grade.GOOD: (Text("good"), "", None),
    Grade.INACCURACY: (Text("inaccuracy"), "?!", 6),
    Grade.MISTAKE: (Text("mistake"), "?", 2),
    Grade.BLUNDER: (Text("blunder"), "??", 4),
}


def accuracy(losses: Sequence[float]) -> float:
    """A player's accuracy from 0 to 100, given the points of winning chance that each move lost.

    It lies midway between the arithmetic and the harmonic mean of the moves' accuracies, so that a
    blunder is not drowned by many easy moves.
    """
    each = [max(10.0, min(103.17 * math.exp(-0.04354 * loss) - 3.17, 100.0)) for loss in losses]
    return (fmean(each) + harmonic_mean(each)) / 2

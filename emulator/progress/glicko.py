"""The Glicko rating system (http://www.glicko.net/glicko/glicko.pdf), one game to a period."""

import math
from typing import NamedTuple

_Q = math.log(10) / 400

_FLOOR = 100
"""The lowest rating. Without one, five losses to level 1 would give a child less than zero."""
_LEAST_DEVIATION = 75
"""However much somebody has played, the rating must be able to follow their improvement."""
_GROWTH_A_DAY = 18
"""Glicko's c: after a year without play, a rating says next to nothing."""
_MOST_DEVIATION_FROM_REST = 350


class Rating(NamedTuple):
    value: float
    deviation: float = 0.0
    """The standard deviation of the estimate."""

    @property
    def margin(self) -> float:
        """The true strength lies within this of `value`, 19 times in 20."""
        return 1.96 * self.deviation

    def rested(self, days: float) -> "Rating":
        """The rating after a time without play, which makes it less certain."""
        grown = math.sqrt(self.deviation**2 + _GROWTH_A_DAY**2 * max(days, 0))
        return Rating(self.value, max(self.deviation, min(grown, _MOST_DEVIATION_FROM_REST)))

    def expected_score(self, opponent: "Rating") -> float:
        return 1 / (1 + math.exp(-_Q * _weight(opponent) * (self.value - opponent.value)))

    def after(self, *results: tuple["Rating", float]) -> "Rating":
        """The rating after one period's results: each an opponent, and a score from 0 to 1."""
        precision, surprise = self.deviation**-2, 0.0
        for opponent, score in results:
            weight, expected = _Q * _weight(opponent), self.expected_score(opponent)
            precision += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        value = max(self.value + surprise / precision, _FLOOR)
        return Rating(value, max(precision**-0.5, _LEAST_DEVIATION))


def _weight(opponent: Rating) -> float:
    """Glicko's g: a result says less if the opponent's strength is uncertain."""
    return 1 / math.sqrt(1 + 3 * (_Q * opponent.deviation / math.pi) ** 2)

"""The score of a match, with its confidence interval."""

import math
import statistics
from collections.abc import Collection, Sequence
from typing import NamedTuple

_Z_95 = 1.96


class Score(NamedTuple):
    """A share of the points, between the bounds of its 95% interval."""

    low: float
    share: float
    high: float

    def __str__(self) -> str:
        return f"{self.share:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


def score_of(points_by_opening: Collection[Sequence[float]]) -> Score:
    """The share of the points, with a Wilson score interval, which holds even at 0% and 100%.

    See https://en.wikipedia.org/wiki/Binomial_proportion_confidence_interval.

    Games from one opening are not independent. Where their results are correlated, they
    count as fewer games.
    """
    games = sum(map(len, points_by_opening))
    share = sum(map(sum, points_by_opening)) / games
    means = [statistics.fmean(points) for points in points_by_opening]
    count = float(games)
    if len(means) > 1 and (variance := statistics.variance(means)):
        count = min(count, share * (1 - share) * len(means) / variance)
    z2_by_n = _Z_95**2 / count
    centre = (share + z2_by_n / 2) / (1 + z2_by_n)
    half_width = math.sqrt(z2_by_n * share * (1 - share) + z2_by_n**2 / 4) / (1 + z2_by_n)
    return Score(
        0 if share == 0 else centre - half_width, share, 1 if share == 1 else centre + half_width
    )

"""How far the score of a match can be trusted."""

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
    """With Wilson's interval, which stays honest at a clean sweep.

    Games from one opening are not independent. Where they go together, they count as fewer.
    """
    games = sum(map(len, points_by_opening))
    share = sum(map(sum, points_by_opening)) / games
    means = [statistics.fmean(points) for points in points_by_opening]
    count = float(games)
    if len(means) > 1 and (variance := statistics.variance(means)):
        count = min(count, share * (1 - share) * len(means) / variance)
    pull = _Z_95**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Score(0 if share == 0 else centre - reach, share, 1 if share == 1 else centre + reach)

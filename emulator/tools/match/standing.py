"""A match's score, and how far it can be trusted."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence

from emulator.tools.match.games import Played

_Z_95 = 1.96


def score_interval(games: Sequence[Played], sides: int) -> tuple[float, float, float]:
    """The first player's share of the points, between the bounds of its 95% interval.

    Wilson's interval, which stays honest at a clean sweep. Games from one opening are not
    independent, so the number of games is scaled by the variance found between openings.
    """
    points_by_opening = defaultdict(list)
    for game in games:
        points = 1 / sides if game.first_won is None else float(game.first_won)
        points_by_opening[game.number // sides].append(points)
    score = sum(map(sum, points_by_opening.values())) / len(games)
    means = [statistics.fmean(points) for points in points_by_opening.values()]
    count = float(len(games))
    if len(means) > 1 and (variance := statistics.variance(means)):
        count = score * (1 - score) * len(means) / variance
    pull = _Z_95**2 / count
    centre = (score + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return 0 if score == 0 else centre - reach, score, 1 if score == 1 else centre + reach


def elo(score: float) -> float:
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def summary(games: Sequence[Played], sides: int) -> list[str]:
    results = [game.first_won for game in games]
    low, score, high = score_interval(games, sides)
    plies = [game.plies for game in games]
    lines = [
        f"{len(games)} games: {results.count(True)} won, {results.count(False)} lost, "
        f"{results.count(None)} unfinished",
        f"Score: {score:.1%} (95% interval {low:.1%} to {high:.1%})",
    ]
    if sides == 2:
        error = (elo(high) - elo(low)) / 2
        interval = f"95% interval {elo(low):+z.0f} to {elo(high):+z.0f}"
        spread = f" ± {error:.0f}" if math.isfinite(error) else ""
        lines.append(f"Elo: {elo(score):+z.0f}{spread} ({interval})")
    return [*lines, f"Plies: median {statistics.median(plies):g}, longest {max(plies)}"]

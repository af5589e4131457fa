"""A match's result, in points and in Elo."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence

from emulator.confidence import Score, score_of
from emulator.tools.match.games import Played


def match_score(games: Sequence[Played], sides: int) -> Score:
    points_by_opening = defaultdict(list)
    for game in games:
        points = 1 / sides if game.first_won is None else float(game.first_won)
        points_by_opening[game.number // sides].append(points)
    return score_of(points_by_opening.values())


def elo(score: float) -> float:
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def summary(games: Sequence[Played], sides: int) -> list[str]:
    results = [game.first_won for game in games]
    score = match_score(games, sides)
    plies = [game.plies for game in games]
    lines = [
        f"{len(games)} game{'s' * (len(games) > 1)}: {results.count(True)} won, "
        f"{results.count(False)} lost, {results.count(None)} unfinished",
        f"Score: {score}",
    ]
    if sides == 2:
        low, middle, high = map(elo, score)
        error = (high - low) / 2
        interval = f"95% interval {low:+z.0f} to {high:+z.0f}"
        spread = f" ± {error:.0f}" if math.isfinite(error) else ""
        lines.append(f"Elo: {middle:+z.0f}{spread} ({interval})")
    return [*lines, f"Plies: median {statistics.median(plies):g}, longest {max(plies)}"]

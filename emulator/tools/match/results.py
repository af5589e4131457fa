"""A match's result, in points, in Elo, and as the verdict of a sequential test."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from emulator.engine_host.confidence import Score, score_of
from emulator.tools.match.games import Played, Result
from firmware_sim.core.texts import Text

_FORFEITS = Text("{cause}. Games lost by an illegal move: number {rounds}")

_ERROR_RATE = 0.05
_BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)

_PRIOR_SQUARES = 0.5
"""The squared deviations of one won pair and one lost, so that a few like results prove nothing."""


def points_by_opening(games: Sequence[Played], sides: int) -> list[list[float]]:
    """The first player's points. That of a game which nobody wins is shared among the sides."""
    points = defaultdict(list)
    for game in games:
        points[game.number // sides].append(
            {Result.WON: 1, Result.LOST: 0}.get(game.result, 1 / sides)
        )
    return list(points.values())


def match_score(games: Sequence[Played], sides: int) -> Score:
    return score_of(points_by_opening(games, sides))


def whole_pairs(games: Sequence[Played]) -> list[float]:
    """The first player's share of each opening whose two games have both been played."""
    return [sum(points) / 2 for points in points_by_opening(games, 2) if len(points) == 2]


def elo(score: float) -> float:
    """The difference in Elo that this share of the points stands for."""
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def summary(games: Sequence[Played], sides: int) -> list[str]:
    """The lines of the report."""
    results = Counter(game.result for game in games)
    counts = [
        f"{results[each]} {each}" for each in Result if results[each] or each is not Result.DRAWN
    ]
    score = match_score(games, sides)
    plies = [game.plies for game in games]
    lines = [f"{len(games)} game{'s' * (len(games) > 1)}: {', '.join(counts)}", f"Score: {score}"]
    if sides == 2:
        low, middle, high = map(elo, score)
        error = (high - low) / 2
        interval = f"95% interval {low:+z.0f} to {high:+z.0f}"
        spread = f" ± {error:.0f}" if math.isfinite(error) else ""
        lines.append(f"Elo: {middle:+z.0f}{spread} ({interval})")
    return [*lines, f"Plies: median {statistics.median(plies):g}, longest {max(plies)}"]


def forfeits(games: Sequence[Played]) -> Text | None:
    """The message about games that were lost by an illegal move, if there were any."""
    offences = [game for game in games if game.offence]
    if not offences:
        return None
    rounds = ", ".join(map(str, sorted(game.number + 1 for game in offences)))
    return _FORFEITS.given(cause=offences[0].offence, rounds=rounds)


def fallen_flags(games: Sequence[Played]) -> str:
    flags = Counter(game.first_was_late for game in games)
    return f"Out of time: the first player {flags[True]}, the second {flags[False]}"


class Sprt(NamedTuple):
    """A test that plays only until the games tell two Elo differences apart.

    https://www.chessprogramming.org/Sequential_Probability_Ratio_Test
    """

    low: float
    high: float

    def llr(self, pairs: Sequence[float]) -> float:
        """The log-likelihood ratio for `high` over `low`, in the normal approximation.

        A pair is the share of the points in both games from one opening.
        """
        if not pairs:
            return 0
        mean = statistics.fmean(pairs)
        variance = (sum((pair - mean) ** 2 for pair in pairs) + _PRIOR_SQUARES) / len(pairs)
        low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in self)
        return float(len(pairs) * (high - low) * (2 * mean - low - high) / (2 * variance))

    def is_over(self, pairs: Sequence[float]) -> bool:
        return abs(self.llr(pairs)) >= _BOUND

    def verdict(self, pairs: Sequence[float]) -> str:
        llr = self.llr(pairs)
        finding = "undecided"
        if self.is_over(pairs):
            word, likely, unlikely = ("passed", *self[::-1]) if llr > 0 else ("failed", *self)
            finding = f"{word}, {likely:+g} Elo rather than {unlikely:+g}"
        return f"SPRT: {finding} (log-likelihood ratio {llr:+.2f}, bounds ±{_BOUND:.2f})"

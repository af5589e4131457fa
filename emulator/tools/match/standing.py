"""A match's result, in points and in Elo."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

from emulator.engine_host.confidence import Score, score_of
from emulator.tools.match.games import Played, Result
from firmware_sim.core.texts import Text

_FORFEITS = Text("{cause}. Games lost by an illegal move: number {rounds}")


def points_by_opening(games: Sequence[Played], sides: int) -> list[list[float]]:
    """The point of a game that nobody wins is shared among the sides."""
    points = defaultdict(list)
    for game in games:
        points[game.number // sides].append(
            {Result.WON: 1, Result.LOST: 0}.get(game.result, 1 / sides)
        )
    return list(points.values())


def match_score(games: Sequence[Played], sides: int) -> Score:
    return score_of(points_by_opening(games, sides))


def whole_pairs(games: Sequence[Played]) -> list[float]:
    return [sum(points) / 2 for points in points_by_opening(games, 2) if len(points) == 2]


def elo(score: float) -> float:
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def summary(games: Sequence[Played], sides: int) -> list[str]:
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
    offences = [game for game in games if game.offence]
    if not offences:
        return None
    rounds = ", ".join(map(str, sorted(game.number + 1 for game in offences)))
    return _FORFEITS.given(cause=offences[0].offence, rounds=rounds)


def fallen_flags(games: Sequence[Played]) -> str:
    flags = Counter(game.first_was_late for game in games)
    return f"Out of time: the first player {flags[True]}, the second {flags[False]}"

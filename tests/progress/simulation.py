"""Players of known strength against the level Auto: python -m tests.progress.simulation"""

from random import Random
from statistics import mean, median
from typing import NamedTuple

from emulator.progress.store import ProgressStore
from firmware_sim.games import rules_named

GAMES = (
    "halma",
    "classic2",
    "star2",
    "chess",
    "checkers",
    "reversi",
    "four",
    "fox",
    "nim",
    "northcote",
)


class Figures(NamedTuple):
    median_error: float
    covered: float
    """The share of players whose strength lies within the range that they are shown."""
    first_score: float
    later_score: float
    balanced: float
    """The share of players who score from 35% to 65% in games 21 to 40."""


def simulate(game, players, seed=1):
    """Strengths lie evenly from level 1's to level 10's, and win as Elo's formula says."""
    chance, scale = Random(seed), rules_named(game).level_scale
    errors, covered, first, later = [], [], [], []
    for number in range(players):
        strength = scale[0] + (scale[-1] - scale[0]) * (number + 0.5) / players
        store = ProgressStore(now=lambda: 0)
        profile = store.profile("", game)
        for key in range(40):
            level = profile.fitting_level
            wins = chance.random() < 1 / (1 + 10 ** ((scale[level - 1] - strength) / 400))
            store.note_game("", game, str(key), level, float(wins), None)
        rating = profile.play.points[20]
        errors.append(abs(rating.value - strength))
        covered.append(errors[-1] <= rating.margin)
        first.append(mean(profile.play.scores[:20]))
        later.append(mean(profile.play.scores[20:]))
    balanced = mean(0.35 <= score <= 0.65 for score in later)
    return Figures(median(errors), mean(covered), mean(first), mean(later), balanced)


if __name__ == "__main__":
    for name in GAMES:
        error, *shares = simulate(name, 500)
        scale = rules_named(name).level_scale
        cells = f"`{name}`", f"{scale[0]} to {scale[-1]}", f"{error:.0f}"
        print("|", " | ".join((*cells, *(f"{share:.0%}" for share in shares))), "|")

"""Fits each game's curve from score to winning chance: python -m tests.benchmarks.winning_chances

Levels of a learner's strength play themselves, the engine scores the positions, and the curve is
the one that makes the results likeliest. Name games to fit only those.
The values go into each game's `reasons.py`.
"""

import math
import sys
from itertools import cycle
from random import Random

from emulator.engine_host.loading import load_engine
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named
from firmware_sim.search.interface import DECISIVE, Limits, Stop
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.grades import Curve

GAMES = {
    **dict.fromkeys(
        ("chess", "halma", "checkers", "reversi", "four", "nim", "northcote", "fox"), 150
    ),
    "classic2 star2": 60,
    "classic4 star3 star4 star5 star6": 60,
}
"""How many games each curve is fitted to. Several of Halma's variants share one."""
SOLVED = ("four", "nim", "northcote", "fox")
LEARNERS = (2, 3, 4)
LEVELS = {"chess": (3, 4, 5, 6)}
"""Club players. Their curve is about as steep as the one that people know from Lichess."""
MOST_ROUNDS = 150
SAMPLES_A_GAME = 16
LIMITS = Limits(nodes=20_000)


def samples(engine, seed):
    """Scores from one game, each with the number of sides and its side's share of the win."""
    rules, chance = engine.rules, Random(seed)
    game = Game(rules, rules.drawn_start(seed))
    levels = LEVELS.get(rules.name, LEARNERS)
    level = chance.choice(levels)
    while game.can_move() and game.position.move_number < MOST_ROUNDS:
        *_, move = engine.play(game.recent_positions, level, seed, Stop())
        game.play(move)
    winner = game.outcome() and game.outcome().winner
    plies = [ply for ply in range(game.ply) if game.moves[ply].path]
    engine.forget()
    for ply in chance.sample(plies, min(SAMPLES_A_GAME, len(plies))):
        *_, report = engine.search(game.history_at(ply), LIMITS, Stop())
        sides = len(rules.sides)
        yield report.score, sides, (winner is game.positions[ply].turn) if winner else 1 / sides


def log_loss(curve, data):
    chances = ((curve.chance(score, sides) / 100, won) for score, sides, won in data)
    return -sum(won * math.log(p) + (1 - won) * math.log(1 - p) for p, won in chances)


def fit(name):
    engines = [load_engine(rules_named(variant)) for variant in name.split()]
    games = zip(cycle(engines), range(GAMES[name]))
    data = [each for engine, seed in games for each in samples(engine, seed)]
    slopes = (Curve(slope=step / 100) for step in range(1, 200))
    guessed = [each for each in data if abs(each[0]) <= DECISIVE]
    curve = min(slopes, key=lambda each: log_loss(each, guessed)) if guessed else Curve()
    if name in SOLVED:
        lives = (curve._replace(half_life=step / 2) for step in range(1, 120))
        curve = min(lives, key=lambda each: log_loss(each, data))
    shipped = explainer_for(engines[0].rules).curve
    losses = (log_loss(each, data) / len(data) for each in (curve, shipped, Curve(0, 1e-9)))
    print(
        f"{name}: {curve} from {len(data)} positions of {GAMES[name]} games; "
        "log loss {:.3f}, shipped {:.3f}, knowing nothing {:.3f}".format(*losses),
        flush=True,
    )


if __name__ == "__main__":
    for game_name in sys.argv[1:] or GAMES:
        fit(game_name)

"""A run: first all the games, whose lessons make the pool, then several passes through the pool."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from emulator.training.chess.games import lessons_from_games
from emulator.training.chess.learning import learnt, new_model, quantised
from emulator.training.chess.lessons import LESSON, Lessons
from emulator.training.chess.teacher import stockfish_path
from emulator.training.course import Course, Headway, Recipe, Stage
from emulator.training.trial import points_against
from firmware_sim.games import rules_named
from firmware_sim.games.chess.engine.engine import ChessEngine
from firmware_sim.games.chess.engine.weights import Weights, shipped_weights
from firmware_sim.search.interface import Stop

GAMES_A_ROUND = 250
_PASSES, _ROUNDS_A_PASS = 4, 8
_LEARNING_ROUNDS = _PASSES * _ROUNDS_A_PASS
_FIRST_RATE = 2e-3


def _playing_rounds(recipe: Recipe) -> int:
    return math.ceil(recipe.games / GAMES_A_ROUND)


def _first_stage(recipe: Recipe) -> Stage:
    return Stage(recipe, 0, new_model(np.random.default_rng(recipe.seed)), np.zeros(0, LESSON), 0)


def _stages_after(stage: Stage, threads: int) -> Iterator[Stage]:
    if stage.rounds_done < _playing_rounds(stage.recipe):
        stockfish_path()  # If it is missing, say so before a checkpoint is written.
    return _stages(stage, threads)


def _stages(stage: Stage, threads: int) -> Iterator[Stage]:
    recipe, stop = stage.recipe, Stop()

    def play(number: int) -> Lessons:
        games = min(GAMES_A_ROUND, recipe.games - number * GAMES_A_ROUND)
        return lessons_from_games(games, (recipe.seed, number), stop)

    executor = ThreadPoolExecutor(threads)
    try:
        for lessons in executor.map(play, range(stage.rounds_done, _playing_rounds(recipe))):
            pool = np.concatenate([stage.pool, lessons])
            stage = replace(stage, rounds_done=stage.rounds_done + 1, pool=pool)
            yield stage
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)

    for number in range(stage.rounds_done - _playing_rounds(recipe), _LEARNING_ROUNDS):
        lap, share = divmod(number, _ROUNDS_A_PASS)
        order = np.random.default_rng((recipe.seed, lap, 1)).permutation(len(stage.pool))
        rate = _FIRST_RATE * (1 - number / _LEARNING_ROUNDS)
        model, error = learnt(stage.model, stage.pool[order[share::_ROUNDS_A_PASS]], rate)
        stage = replace(stage, rounds_done=stage.rounds_done + 1, model=model, error=error)
        yield stage


def _headway(stage: Stage) -> Headway:
    games, learning = stage.recipe.games, stage.rounds_done - _playing_rounds(stage.recipe)
    if learning > 0:
        return Headway("Learning", learning, _LEARNING_ROUNDS, "rounds of learning")
    return Headway("Games", min(games, stage.rounds_done * GAMES_A_ROUND), games, "games")


def _trial_points(weights: Weights, games: int) -> Iterator[float]:
    rules = rules_named("chess")
    return points_against(ChessEngine(rules, weights), ChessEngine(rules, shipped_weights()), games)


COURSE = Course(
    games=19_000,
    nodes=0,
    first_stage=_first_stage,
    stages_after=_stages_after,
    headway=_headway,
    error_unit="pawns",
    weights_of=quantised,
    trial_points=_trial_points,
)

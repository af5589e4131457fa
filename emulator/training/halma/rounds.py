"""A training run, round by round: play games, add them to the pool, learn from the pool."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np

from emulator.training.course import Recipe, Stage
from emulator.training.halma.learning import learnt, new_model, quantised
from emulator.training.halma.schedule import games_before, learning_rate_in, nodes_in, rounds_of
from emulator.training.halma.selfplay import SAMPLE, play_games

_GAMES_A_TASK = 250
_LESSONS_A_GAME = 300
"""A game has about 50 positions, so each is learnt from about six times."""

_POOL_LIMIT = 12_000_000


def games_played(stage: Stage) -> int:
    return games_before(stage.recipe, stage.rounds_done)


def first_stage(recipe: Recipe) -> Stage:
    model = new_model(np.random.default_rng(recipe.seed))
    return Stage(recipe, 0, model, np.zeros(0, SAMPLE), error=0.0)


def stages_after(stage: Stage, threads: int) -> Iterator[Stage]:
    """The number of threads does not change the result."""
    executor = ThreadPoolExecutor(threads)
    try:
        # Learning lags one round behind, so that it can run beside the games.
        while stage.rounds_done <= rounds_of(stage.recipe):
            stage = _next_stage(stage, executor)
            yield stage
    finally:
        executor.shutdown(cancel_futures=True)


def _next_stage(stage: Stage, executor: Executor) -> Stage:
    recipe, number = stage.recipe, stage.rounds_done
    chance = np.random.default_rng((recipe.seed, number))
    lessons = _LESSONS_A_GAME * (games_played(stage) - games_before(recipe, max(0, number - 1)))
    rate = learning_rate_in(recipe, number)
    learning = executor.submit(learnt, stage.model, stage.pool, lessons, rate, chance.spawn(1)[0])

    # Until the network has learnt something, the hand-made evaluation plays.
    weights = quantised(stage.model) if number > 1 else None
    games = games_before(recipe, number + 1) - games_played(stage)
    playing = [
        executor.submit(
            play_games,
            weights,
            min(_GAMES_A_TASK, games - begun),
            nodes_in(recipe, number),
            int(chance.integers(2**32)),
        )
        for begun in range(0, games, _GAMES_A_TASK)
    ]

    fresh = [task.result() for task in playing]
    # Dropping half as many as come in lets the pool grow, yet rids it of the beginner's games.
    added = sum(map(len, fresh))
    stale = max(added // 2, len(stage.pool) + added - _POOL_LIMIT)
    model, error = learning.result()
    return Stage(recipe, number + 1, model, np.concatenate([stage.pool[stale:], *fresh]), error)

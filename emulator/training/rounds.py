"""A training run, round by round: play games, add them to the pool, learn from the pool."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from emulator.training.learning import Model, learnt, new_model, quantised
from emulator.training.recipe import Recipe
from emulator.training.selfplay import SAMPLE, Samples, play_games

_GAMES_A_TASK = 250
_LESSONS_A_GAME = 300
"""A game has about 50 positions, so each is learnt from about six times."""

_POOL_LIMIT = 12_000_000


@dataclass(frozen=True, slots=True)
class Stage:
    """All that a run needs in order to go on."""

    recipe: Recipe
    rounds_done: int
    model: Model
    pool: Samples
    error: float
    """The mean error of the latest lessons, in moves."""

    @property
    def games_played(self) -> int:
        return self.recipe.games_before(self.rounds_done)


def first_stage(recipe: Recipe) -> Stage:
    model = new_model(np.random.default_rng(recipe.seed))
    return Stage(recipe, 0, model, np.zeros(0, SAMPLE), error=0.0)


def stages_after(stage: Stage, threads: int) -> Iterator[Stage]:
    """The number of threads does not change the result."""
    executor = ThreadPoolExecutor(threads)
    try:
        # Learning lags one round behind, so that it can run beside the games.
        while stage.rounds_done <= stage.recipe.rounds:
            stage = _next_stage(stage, executor)
            yield stage
    finally:
        executor.shutdown(cancel_futures=True)


def _next_stage(stage: Stage, executor: Executor) -> Stage:
    recipe, number = stage.recipe, stage.rounds_done
    chance = np.random.default_rng((recipe.seed, number))
    lessons = _LESSONS_A_GAME * (stage.games_played - recipe.games_before(max(0, number - 1)))
    rate = recipe.learning_rate_in(number)
    learning = executor.submit(learnt, stage.model, stage.pool, lessons, rate, chance.spawn(1)[0])

    # Until the network has learnt something, the hand-made evaluation plays.
    weights = quantised(stage.model) if number > 1 else None
    games = recipe.games_before(number + 1) - stage.games_played
    playing = [
        executor.submit(
            play_games,
            weights,
            min(_GAMES_A_TASK, games - begun),
            recipe.nodes_in(number),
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

"""Learning by self-play, round by round: play games, add them to the pool, learn from the pool."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from emulator.training.course import Course, Headway, Recipe, Stage
from firmware_sim.search.records import Array

_Weights = TypeVar("_Weights", bound=NamedTuple)

_FIRST_NODES = 50
_RAMP = 0.6
"""The share of a run over which its searches grow to their full size."""


@dataclass(frozen=True, kw_only=True)
class Rounds(Generic[_Weights]):
    """What makes a `Course` of self-play."""

    sample: np.dtype[Any]
    new_model: Callable[[Generator], Array]
    weights_of: Callable[[Array], _Weights]
    play_games: Callable[[_Weights | None, int, int, int], Array]
    """Samples, given weights (none until something is learnt), games, nodes and a seed."""
    learnt: Callable[[Array, Array, int, float, Generator], tuple[Array, float]]
    """A new model and its error, given the old one, the pool, so many lessons and their rate."""
    games_a_round: int
    games_a_task: int
    lessons_a_game: int
    pool_limit: int
    first_rate: float
    last_rate: float

    def course(
        self,
        *,
        games: int,
        nodes: int,
        error_unit: str,
        trial_points: Callable[[_Weights, int], Iterator[float]],
    ) -> Course[_Weights]:
        return Course(
            games=games,
            nodes=nodes,
            first_stage=self.first_stage,
            stages_after=self.stages_after,
            headway=self.headway,
            error_unit=error_unit,
            weights_of=self.weights_of,
            trial_points=trial_points,
        )

    def first_stage(self, recipe: Recipe) -> Stage:
        model = self.new_model(np.random.default_rng(recipe.seed))
        return Stage(recipe, 0, model, np.zeros(0, self.sample), error=0.0)

    def stages_after(self, stage: Stage, threads: int) -> Iterator[Stage]:
        """The number of threads does not change the result."""
        executor = ThreadPoolExecutor(threads)
        try:
            # Learning lags one round behind, so that it can run beside the games.
            while stage.rounds_done <= self._rounds_of(stage.recipe):
                stage = self._next_stage(stage, executor)
                yield stage
        finally:
            executor.shutdown(cancel_futures=True)

    def headway(self, stage: Stage) -> Headway:
        played = self._games_before(stage.recipe, stage.rounds_done)
        return Headway("Self-play", played, stage.recipe.games, "games")

    def _next_stage(self, stage: Stage, executor: Executor) -> Stage:
        recipe, number = stage.recipe, stage.rounds_done
        chance = np.random.default_rng((recipe.seed, number))
        lessons = self.lessons_a_game * self._games_in(recipe, number - 1)
        rate = self._learning_rate_in(recipe, number)
        learning = executor.submit(
            self.learnt, stage.model, stage.pool, lessons, rate, chance.spawn(1)[0]
        )

        weights = self.weights_of(stage.model) if number > 1 else None
        games = self._games_in(recipe, number)
        playing = [
            executor.submit(
                self.play_games,
                weights,
                min(self.games_a_task, games - begun),
                self._nodes_in(recipe, number),
                int(chance.integers(2**32)),
            )
            for begun in range(0, games, self.games_a_task)
        ]

        fresh = [task.result() for task in playing]
        # Dropping half as many as come in lets the pool grow, yet rids it of the beginner's games.
        added = sum(map(len, fresh))
        stale = max(added // 2, len(stage.pool) + added - self.pool_limit)
        model, error = learning.result()
        return Stage(recipe, number + 1, model, np.concatenate([stage.pool[stale:], *fresh]), error)

    def _rounds_of(self, recipe: Recipe) -> int:
        return math.ceil(recipe.games / self.games_a_round)

    def _games_before(self, recipe: Recipe, number: int) -> int:
        return min(recipe.games, max(0, number) * self.games_a_round)

    def _games_in(self, recipe: Recipe, number: int) -> int:
        return self._games_before(recipe, number + 1) - self._games_before(recipe, number)

    def _nodes_in(self, recipe: Recipe, number: int) -> int:
        """A young evaluation learns as much from short searches, which cost far less."""
        first = min(_FIRST_NODES, recipe.nodes)
        grown = min(1, number / (_RAMP * self._rounds_of(recipe)))
        return round(first * math.pow(recipe.nodes / first, grown))

    def _learning_rate_in(self, recipe: Recipe, number: int) -> float:
        remaining = (1 + math.cos(math.pi * number / (self._rounds_of(recipe) + 1))) / 2
        return self.last_rate + remaining * (self.first_rate - self.last_rate)

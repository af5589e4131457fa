"""Training by self-play, in rounds: play games, add their samples to a pool, and learn from it."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from emulator.training.trainer import Checkpoint, RunOptions, RunProgress, Trainer
from firmware_sim.jit.structs import Array

_Weights = TypeVar("_Weights", bound=NamedTuple)

_FIRST_NODES = 50
_RAMP = 0.6
"""The share of a run over which its searches grow to their full size."""


@dataclass(frozen=True, kw_only=True)
class SelfPlay(Generic[_Weights]):
    """A game's part in self-play training, from which `trainer` makes its `Trainer`."""

    sample: np.dtype[Any]
    new_model: Callable[[Generator], Array]
    weights_of: Callable[[Array], _Weights]
    play_games: Callable[[_Weights | None, int, int, int], Array]
    """Samples, given weights (none until something is learnt), games, nodes and a seed."""
    train: Callable[[Array, Array, int, float, Generator], tuple[Array, float]]
    """A new model and its error, given the old one, the pool, a sample count and a rate."""
    games_a_round: int
    games_a_task: int
    samples_a_game: int
    pool_limit: int
    first_rate: float
    last_rate: float

    def trainer(
        self,
        *,
        games: int,
        nodes: int,
        error_unit: str,
        gating_points: Callable[[_Weights, int], Iterator[float]],
    ) -> Trainer[_Weights]:
        return Trainer(
            games=games,
            nodes=nodes,
            first_checkpoint=self.first_checkpoint,
            checkpoints_after=self.checkpoints_after,
            progress=self.progress,
            error_unit=error_unit,
            weights_of=self.weights_of,
            gating_points=gating_points,
        )

    def first_checkpoint(self, options: RunOptions) -> Checkpoint:
        model = self.new_model(np.random.default_rng(options.seed))
        return Checkpoint(options, 0, model, np.zeros(0, self.sample), error=0.0)

    def checkpoints_after(self, state: Checkpoint, threads: int) -> Iterator[Checkpoint]:
        """The rest of the run. The number of threads does not change the result."""
        executor = ThreadPoolExecutor(threads)
        try:
            # Learning lags one round behind, so that it can run beside the games.
            while state.rounds_done <= self._rounds_of(state.options):
                state = self._next_checkpoint(state, executor)
                yield state
        finally:
            executor.shutdown(cancel_futures=True)

    def progress(self, state: Checkpoint) -> RunProgress:
        played = self._games_before(state.options, state.rounds_done)
        return RunProgress("Self-play", played, state.options.games, "games")

    def _next_checkpoint(self, state: Checkpoint, executor: Executor) -> Checkpoint:
        options, number = state.options, state.rounds_done
        chance = np.random.default_rng((options.seed, number))
        sample_count = self.samples_a_game * self._games_in(options, number - 1)
        rate = self._learning_rate_in(options, number)
        learning = executor.submit(
            self.train, state.model, state.pool, sample_count, rate, chance.spawn(1)[0]
        )

        weights = self.weights_of(state.model) if number > 1 else None
        games = self._games_in(options, number)
        playing = [
            executor.submit(
                self.play_games,
                weights,
                min(self.games_a_task, games - begun),
                self._nodes_in(options, number),
                int(chance.integers(2**32)),
            )
            for begun in range(0, games, self.games_a_task)
        ]

        fresh = [task.result() for task in playing]
        # Dropping half as many as come in lets the pool grow, yet rids it of the beginner's games.
        added = sum(map(len, fresh))
        stale = max(added // 2, len(state.pool) + added - self.pool_limit)
        model, error = learning.result()
        return Checkpoint(
            options, number + 1, model, np.concatenate([state.pool[stale:], *fresh]), error
        )

    def _rounds_of(self, options: RunOptions) -> int:
        return math.ceil(options.games / self.games_a_round)

    def _games_before(self, options: RunOptions, number: int) -> int:
        return min(options.games, max(0, number) * self.games_a_round)

    def _games_in(self, options: RunOptions, number: int) -> int:
        return self._games_before(options, number + 1) - self._games_before(options, number)

    def _nodes_in(self, options: RunOptions, number: int) -> int:
        """A round's nodes a move. A young evaluation learns as much from cheap, short searches."""
        first = min(_FIRST_NODES, options.nodes)
        grown = min(1, number / (_RAMP * self._rounds_of(options)))
        return round(first * math.pow(options.nodes / first, grown))

    def _learning_rate_in(self, options: RunOptions, number: int) -> float:
        """A round's learning rate, on a cosine schedule."""
        remaining = (1 + math.cos(math.pi * number / (self._rounds_of(options) + 1))) / 2
        return self.last_rate + remaining * (self.first_rate - self.last_rate)

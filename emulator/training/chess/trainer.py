"""The chess trainer: rounds of fresh games, from which the network learns once."""

import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import numpy as np

from emulator.training.chess.games import SAMPLE, Samples, samples_from_games
from emulator.training.chess.learning import new_model, quantised, train
from emulator.training.chess.teacher import Teacher, load_teacher
from emulator.training.gating import points_against
from emulator.training.trainer import Checkpoint, RunOptions, RunProgress, Trainer
from firmware_sim.games import rules_named
from firmware_sim.games.chess.engine.engine import ChessEngine
from firmware_sim.games.chess.engine.weights import Weights, shipped_weights

GAMES_A_ROUND = 2_000
_FIRST_RATE = 1e-3


def _first_checkpoint(options: RunOptions) -> Checkpoint:
    model = new_model(np.random.default_rng(options.seed))
    return Checkpoint(options, 0, model, np.zeros(0, SAMPLE), 0)


def _checkpoints_after(state: Checkpoint, threads: int) -> Iterator[Checkpoint]:
    """The teacher is loaded at once, so that its lack shows before a checkpoint is written."""
    return _checkpoints(state, threads, load_teacher())


def _checkpoints(state: Checkpoint, threads: int, teacher: Teacher) -> Iterator[Checkpoint]:
    options, rounds = state.options, math.ceil(state.options.games / GAMES_A_ROUND)

    def play(number: int) -> Samples:
        chance = np.random.default_rng((options.seed, number))
        games = min(GAMES_A_ROUND, options.games - number * GAMES_A_ROUND)
        samples = samples_from_games(teacher, games, chance)
        return samples.take(chance.permutation(len(samples)))

    # Two rounds ahead are enough to keep the learning busy, which runs on one thread.
    executor = ThreadPoolExecutor(threads)
    unplayed = (executor.submit(play, number) for number in range(state.rounds_done, rounds))
    playing = deque(islice(unplayed, 2))
    try:
        while playing:
            rate = _FIRST_RATE * (1 - state.rounds_done / rounds)
            learning = executor.submit(train, state.model, playing.popleft().result(), rate)
            playing.extend(islice(unplayed, 1))
            model, error = learning.result()
            state = replace(state, rounds_done=state.rounds_done + 1, model=model, error=error)
            yield state
    finally:
        executor.shutdown(cancel_futures=True)


def _progress(state: Checkpoint) -> RunProgress:
    games = state.options.games
    return RunProgress("Games", min(games, state.rounds_done * GAMES_A_ROUND), games, "games")


def _gating_points(weights: Weights, games: int) -> Iterator[float]:
    rules = rules_named("chess")
    return points_against(ChessEngine(rules, weights), ChessEngine(rules, shipped_weights()), games)


TRAINER = Trainer(
    games=640_000,
    nodes=0,
    first_checkpoint=_first_checkpoint,
    checkpoints_after=_checkpoints_after,
    progress=_progress,
    error_unit="pawns",
    weights_of=quantised,
    gating_points=_gating_points,
)

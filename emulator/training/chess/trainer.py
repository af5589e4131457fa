"""The chess trainer: first all the games, which fill the pool, then some epochs over the pool."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from emulator.training.chess.games import samples_from_games
from emulator.training.chess.labelling import stockfish_path
from emulator.training.chess.learning import new_model, quantised, train
from emulator.training.chess.samples import SAMPLE, Samples
from emulator.training.gating import points_against
from emulator.training.trainer import Checkpoint, RunOptions, RunProgress, Trainer
from firmware_sim.games import rules_named
from firmware_sim.games.chess.engine.engine import ChessEngine
from firmware_sim.games.chess.engine.weights import Weights, shipped_weights
from firmware_sim.search.interface import Stop

GAMES_A_ROUND = 250
_EPOCHS, _ROUNDS_AN_EPOCH = 4, 8
_LEARNING_ROUNDS = _EPOCHS * _ROUNDS_AN_EPOCH
_FIRST_RATE = 2e-3


def _playing_rounds(options: RunOptions) -> int:
    return math.ceil(options.games / GAMES_A_ROUND)


def _first_checkpoint(options: RunOptions) -> Checkpoint:
    return Checkpoint(
        options, 0, new_model(np.random.default_rng(options.seed)), np.zeros(0, SAMPLE), 0
    )


def _checkpoints_after(state: Checkpoint, threads: int) -> Iterator[Checkpoint]:
    if state.rounds_done < _playing_rounds(state.options):
        stockfish_path()  # If it is missing, say so before a checkpoint is written.
    return _checkpoints(state, threads)


def _checkpoints(state: Checkpoint, threads: int) -> Iterator[Checkpoint]:
    options, stop = state.options, Stop()

    def play(number: int) -> Samples:
        games = min(GAMES_A_ROUND, options.games - number * GAMES_A_ROUND)
        return samples_from_games(games, (options.seed, number), stop)

    executor = ThreadPoolExecutor(threads)
    try:
        for samples in executor.map(play, range(state.rounds_done, _playing_rounds(options))):
            pool = np.concatenate([state.pool, samples])
            state = replace(state, rounds_done=state.rounds_done + 1, pool=pool)
            yield state
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)

    for number in range(state.rounds_done - _playing_rounds(options), _LEARNING_ROUNDS):
        epoch, share = divmod(number, _ROUNDS_AN_EPOCH)
        order = np.random.default_rng((options.seed, epoch, 1)).permutation(len(state.pool))
        rate = _FIRST_RATE * (1 - number / _LEARNING_ROUNDS)
        model, error = train(state.model, state.pool[order[share::_ROUNDS_AN_EPOCH]], rate)
        state = replace(state, rounds_done=state.rounds_done + 1, model=model, error=error)
        yield state


def _progress(state: Checkpoint) -> RunProgress:
    games, learning = state.options.games, state.rounds_done - _playing_rounds(state.options)
    if learning > 0:
        return RunProgress("Learning", learning, _LEARNING_ROUNDS, "rounds of learning")
    return RunProgress("Games", min(games, state.rounds_done * GAMES_A_ROUND), games, "games")


def _gating_points(weights: Weights, games: int) -> Iterator[float]:
    rules = rules_named("chess")
    return points_against(ChessEngine(rules, weights), ChessEngine(rules, shipped_weights()), games)


TRAINER = Trainer(
    games=19_000,
    nodes=0,
    first_checkpoint=_first_checkpoint,
    checkpoints_after=_checkpoints_after,
    progress=_progress,
    error_unit="pawns",
    weights_of=quantised,
    gating_points=_gating_points,
)

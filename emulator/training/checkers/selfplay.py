"""Plays games with the engine's own search, and labels quiet positions with a value to learn."""

from typing import Any, TypeAlias

import numpy as np

from firmware_sim.games.checkers.engine import game
from firmware_sim.games.checkers.engine.moves import BITS, State, fill_moves, moved
from firmware_sim.games.checkers.engine.nnue import features_of
from firmware_sim.games.checkers.engine.weights import Weights
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.intrinsics import count_bits
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.search import transposition
from firmware_sim.search.budget import set_limits
from firmware_sim.search.interface import Limits, Stop
from firmware_sim.search.negamax_engine import EARLIER_PLIES, INDEX_BITS, UNDECIDED, negamax_for

SAMPLE = np.dtype([("men", np.int64), ("kings", np.int64), ("value", np.float32)])
"""The network's inputs, and how the game goes on for the mover: from -1, lost, to 1, won."""

Samples: TypeAlias = Array

SCORE_SCALE = 80
"""A score's value is the hyperbolic tangent of its ratio to this."""

_START = (sum(1 << bit for bit in BITS[:12]), sum(1 << bit for bit in BITS[20:]), 0, 0)
_MAX_PLIES = 160
_MAX_QUIET_PLIES = 20
_MAX_DEPTH = 20
_HOPELESS = 240
_ENDING_PIECES, _BREAKING_OFF = 10, 0.06
"""Endings are long and alike, so with each move in one there is this chance that it is the last."""

_TABLE_ENTRIES = 1 << 13
_RANDOM_PLIES, _OPENING_PLIES = 3, 10
_EXPLORING_IN_OPENING, _EXPLORING_LATER = 0.4, 0.06
_NOISE = 90
_LAMBDA = 0.7
_DISCOUNT = 0.99
"""What is left of a value after a king's step. It makes progress worth something."""

_NEGAMAX = negamax_for(game)
_search_root = _NEGAMAX.search_root


def play_games(weights: Weights, games: int, nodes: int, seed: int) -> Samples:
    """The samples of so many games. Each search deepens until it has used `nodes`."""
    work, stop = allocate(_NEGAMAX.Workspace), Stop()
    game.install_weights(work.knowledge, weights)
    transposition.set_up(work.tt, 1, INDEX_BITS)
    transposition.clear(work.tt, _TABLE_ENTRIES)
    set_limits(work.budget, Limits(), stop)
    samples = np.zeros(games * _MAX_PLIES, SAMPLE)
    samples = samples[: _play_games(work, games, nodes, seed, samples)]
    return np.compress(samples["men"] | samples["kings"], samples)


@compiled()
def _play_games(work: Any, games: int, nodes: int, seed: int, samples: Any) -> int:
    np.random.seed(seed)
    count = 0
    for _ in range(games):
        count += _play_game(work, nodes, samples[count:])
    return count


@compiled()
def _play_game(work: Any, nodes: int, samples: Any) -> int:
    """Fill a sample for each ply, with no inputs where it is not quiet, and return their number."""
    state: State = _START
    for _ in range(_RANDOM_PLIES):
        count = fill_moves(state, work.root_moves[:])
        state = moved(state, work.root_moves[int(np.random.random() * count)])
    lambdas, discounts = np.ones(_MAX_PLIES), np.ones(_MAX_PLIES)
    plies, score = 0, UNDECIDED
    while score == UNDECIDED:
        work.keys[EARLIER_PLIES] = game.key_of(state)
        work.root_move_count = fill_moves(state, work.root_moves[:])
        if work.root_move_count > 1:
            _search_with_noise(work, state, nodes, 0)
            if abs(work.score) > _HOPELESS or _should_end_early(state):
                score = work.score
            sample = samples[plies]
            sample.value, lambdas[plies] = np.tanh(work.score / SCORE_SCALE), _LAMBDA
            if game.is_quiet(work.knowledge, state):
                sample.men, sample.kings = features_of(state)
            best = work.root_moves[0]
            if np.random.random() < (
                _EXPLORING_IN_OPENING if plies < _OPENING_PLIES else _EXPLORING_LATER
            ):
                _search_with_noise(work, state, 0, _NOISE)
            if score != UNDECIDED or work.root_moves[0] != best:
                lambdas[plies] = 0
        state = moved(state, work.root_moves[0])
        discounts[plies] = _DISCOUNT if game.reversible_plies(state) else 1
        plies += 1
        for ply in range(EARLIER_PLIES - _MAX_QUIET_PLIES, EARLIER_PLIES):
            work.keys[ply] = work.keys[ply + 1]
        if score == UNDECIDED:
            score = 0 if plies == _MAX_PLIES else game.terminal_score(work.knowledge, state)
        if score == UNDECIDED:
            score = game.tablebase_score(work.knowledge, state)
    _label(samples[:plies], lambdas, discounts, np.tanh(score / SCORE_SCALE))
    return plies


@compiled()
def _should_end_early(state: State) -> bool:
    is_ending = count_bits(state[0] | state[1]) <= _ENDING_PIECES
    is_stuck = game.reversible_plies(state) >= _MAX_QUIET_PLIES
    return is_stuck or (is_ending and np.random.random() < _BREAKING_OFF)


@compiled()
def _search_with_noise(work: Any, state: State, nodes: int, noise: int) -> None:
    for place in range(work.root_move_count):
        work.biases[place] = int(np.random.random() * noise)
    work.budget.nodes = 0
    for depth in range(1, _MAX_DEPTH):
        _search_root(work, state, depth)
        if work.budget.nodes >= nodes or abs(work.score) > _HOPELESS:
            break


@compiled()
def _label(samples: Samples, lambdas: Any, discounts: Any, value: float) -> None:
    """Blend the final value back through the searches' values, as TD(λ) does.

    What came later is trusted wholly after a forced move, and not at all after an exploring one.
    See https://www.chessprogramming.org/Temporal_Difference_Learning.
    """
    for ply in range(len(samples) - 1, -1, -1):
        value = discounts[ply] * (lambdas[ply] * -value + (1 - lambdas[ply]) * samples[ply].value)
        samples[ply].value = value

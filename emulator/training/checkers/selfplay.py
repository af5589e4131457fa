"""Plays games with the engine's own search, and labels quiet positions with a value to learn."""

from typing import Any, TypeAlias

import numpy as np

from firmware_sim.games.checkers.engine import game
from firmware_sim.games.checkers.engine.moves import BITS, State, fill_moves, moved
from firmware_sim.games.checkers.engine.network import inputs_of
from firmware_sim.games.checkers.engine.weights import Weights
from firmware_sim.search import table
from firmware_sim.search.budget import set_limits
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import Limits, Stop
from firmware_sim.search.intrinsics import count_bits
from firmware_sim.search.negamax_engine import EARLIER_PLIES, INDEX_BITS, UNDECIDED, negamax_for
from firmware_sim.search.records import Array, allocate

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
_WHIMS_IN_OPENING, _WHIMS_LATER = 0.4, 0.06
_WHIM = 90
_LAMBDA = 0.7
_PATIENCE = 0.99
"""What is left of a value after a king's step. It makes progress worth something."""

_NEGAMAX = negamax_for(game)
_search_choices = _NEGAMAX.search_choices


def play_games(weights: Weights, games: int, nodes: int, seed: int) -> Samples:
    """Each search deepens until it has used `nodes`."""
    search, stop = allocate(_NEGAMAX.Search), Stop()
    game.learn(search.knowledge, weights)
    table.set_up(search.table, 1, INDEX_BITS)
    table.empty(search.table, _TABLE_ENTRIES)
    set_limits(search.budget, Limits(), stop)
    samples = np.zeros(games * _MAX_PLIES, SAMPLE)
    samples = samples[: _play_games(search, games, nodes, seed, samples)]
    return np.compress(samples["men"] | samples["kings"], samples)


@compiled()
def _play_games(search: Any, games: int, nodes: int, seed: int, samples: Any) -> int:
    np.random.seed(seed)
    count = 0
    for _ in range(games):
        count += _play_game(search, nodes, samples[count:])
    return count


@compiled()
def _play_game(search: Any, nodes: int, samples: Any) -> int:
    """Fill a sample for each ply, with no inputs where it is not quiet, and return their number."""
    state: State = _START
    for _ in range(_RANDOM_PLIES):
        count = fill_moves(state, search.choices[:])
        state = moved(state, search.choices[int(np.random.random() * count)])
    trust, patience = np.ones(_MAX_PLIES), np.ones(_MAX_PLIES)
    plies, score = 0, UNDECIDED
    while score == UNDECIDED:
        search.keys[EARLIER_PLIES] = game.key_of(state)
        search.choice_count = fill_moves(state, search.choices[:])
        if search.choice_count > 1:
            _think(search, state, nodes, 0)
            if abs(search.score) > _HOPELESS or _is_tedious(state):
                score = search.score
            sample = samples[plies]
            sample.value, trust[plies] = np.tanh(search.score / SCORE_SCALE), _LAMBDA
            if game.is_quiet(search.knowledge, state):
                sample.men, sample.kings = inputs_of(state)
            best = search.choices[0]
            if np.random.random() < (_WHIMS_IN_OPENING if plies < _OPENING_PLIES else _WHIMS_LATER):
                _think(search, state, 0, _WHIM)
            if score != UNDECIDED or search.choices[0] != best:
                trust[plies] = 0
        state = moved(state, search.choices[0])
        patience[plies] = _PATIENCE if game.reversible_plies(state) else 1
        plies += 1
        for ply in range(EARLIER_PLIES - _MAX_QUIET_PLIES, EARLIER_PLIES):
            search.keys[ply] = search.keys[ply + 1]
        if score == UNDECIDED:
            score = 0 if plies == _MAX_PLIES else game.verdict(search.knowledge, state)
    _label(samples[:plies], trust, patience, np.tanh(score / SCORE_SCALE))
    return plies


@compiled()
def _is_tedious(state: State) -> bool:
    is_ending = count_bits(state[0] | state[1]) <= _ENDING_PIECES
    is_stuck = game.reversible_plies(state) >= _MAX_QUIET_PLIES
    return is_stuck or (is_ending and np.random.random() < _BREAKING_OFF)


@compiled()
def _think(search: Any, state: State, nodes: int, whim: int) -> None:
    for place in range(search.choice_count):
        search.biases[place] = int(np.random.random() * whim)
    search.budget.nodes = 0
    for depth in range(1, _MAX_DEPTH):
        _search_choices(search, state, depth)
        if search.budget.nodes >= nodes or abs(search.score) > _HOPELESS:
            break


@compiled()
def _label(samples: Samples, trust: Any, patience: Any, value: float) -> None:
    """Blend the final value back through the searches' values, as TD(λ) does.

    What came later is trusted wholly after a forced move, and not at all after a whim.
    """
    for ply in range(len(samples) - 1, -1, -1):
        value = patience[ply] * (trust[ply] * -value + (1 - trust[ply]) * samples[ply].value)
        samples[ply].value = value

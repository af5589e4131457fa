"""Games of the engine against itself, as positions with the margin that each should lead to."""

from typing import Any

import numpy as np

from firmware_sim.games.reversi import VARIANTS
from firmware_sim.games.reversi.engine import midgame
from firmware_sim.games.reversi.engine.engine import encode, teach
from firmware_sim.games.reversi.engine.weights import Weights
from firmware_sim.search import table
from firmware_sim.search.budget import set_limits
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import MOVE_SCORE, Limits, Stop
from firmware_sim.search.negamax_engine import INDEX_BITS, UNDECIDED, negamax_for
from firmware_sim.search.records import Array, allocate

SAMPLE = np.dtype([("own", np.int64), ("rival", np.int64), ("margin", np.float32)])

_START = encode(VARIANTS["reversi"].start())
_MAX_PLIES = 120
_RANDOM_OPENING = 14
"""Each game opens with fewer random plies than this."""
_BLUNDERS = 0.04
_LAMBDA = 0.9

_search_choices = negamax_for(midgame).search_choices


def play_games(weights: Weights | None, games: int, nodes: int, seed: int) -> Array:
    """Each search deepens until it has used `nodes`."""
    search, stop = allocate(negamax_for(midgame).Search), Stop()
    table.set_up(search.table, 1, INDEX_BITS)
    table.empty(search.table, 16 * nodes)
    teach(search.knowledge, weights)
    set_limits(search.budget, Limits(), stop)
    chance, samples, count = np.random.default_rng(seed), np.zeros(games * _MAX_PLIES, SAMPLE), 0
    for _ in range(games):
        is_random = chance.random(_MAX_PLIES) < _BLUNDERS
        is_random[: chance.integers(2, _RANDOM_OPENING)] = True
        draws = np.where(is_random, chance.integers(1 << 30, size=_MAX_PLIES), 0)
        count += _play_game(search, nodes, draws, samples[count:])
    return samples[:count].copy()


@compiled(_nrt=False)
def _play_game(search: Any, nodes: int, draws: Array, samples: Any) -> int:
    """Fill the first samples, and count them. A ply's draw picks among the moves, 0 the best."""
    state, plies = _START, 0
    while midgame.verdict(search.knowledge, state) == UNDECIDED:
        search.choice_count = midgame.list_moves(search.knowledge, state, search.choices[:])
        enough, depth = search.budget.nodes + nodes, 0
        while not depth or (search.guessed and search.budget.nodes < enough):
            depth += 1
            _search_choices(search, state, depth)
        sample = samples[plies]
        sample.own, sample.rival, sample.margin = state[0], state[1], search.score / MOVE_SCORE
        draws[plies] %= search.choice_count
        state = midgame.after(search.knowledge, state, search.choices[draws[plies]])
        plies += 1

    # TD(λ): the result is blended back through the scores, but not through a random move.
    margin = midgame.verdict(search.knowledge, state) / MOVE_SCORE
    for ply in range(plies - 1, -1, -1):
        share = 0 if draws[ply] else _LAMBDA
        margin = samples[ply].margin = (1 - share) * samples[ply].margin - share * margin
    return plies

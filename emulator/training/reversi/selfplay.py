"""Games of the engine against itself, as positions with the margin that each should lead to."""

from typing import Any

import numpy as np

from firmware_sim.games.reversi import VARIANTS
from firmware_sim.games.reversi.engine import midgame
from firmware_sim.games.reversi.engine.engine import encode, install_weights
from firmware_sim.games.reversi.engine.weights import Weights
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.search import transposition
from firmware_sim.search.budget import set_limits
from firmware_sim.search.interface import MOVE_SCORE, Limits, Stop
from firmware_sim.search.negamax_engine import INDEX_BITS, UNDECIDED, negamax_for

SAMPLE = np.dtype([("own", np.int64), ("rival", np.int64), ("margin", np.float32)])

_START = encode(VARIANTS["reversi"].start())
_MAX_PLIES = 120
_RANDOM_OPENING = 14
"""Each game opens with fewer random plies than this."""
_BLUNDERS = 0.04
_LAMBDA = 0.9

_search_root = negamax_for(midgame).search_root


def play_games(weights: Weights | None, games: int, nodes: int, seed: int) -> Array:
    """The samples of so many games. Each search deepens until it has used `nodes`."""
    work, stop = allocate(negamax_for(midgame).Workspace), Stop()
    transposition.set_up(work.tt, 1, INDEX_BITS)
    transposition.clear(work.tt, 16 * nodes)
    install_weights(work.knowledge, weights)
    set_limits(work.budget, Limits(), stop)
    chance, samples, count = np.random.default_rng(seed), np.zeros(games * _MAX_PLIES, SAMPLE), 0
    for _ in range(games):
        is_random = chance.random(_MAX_PLIES) < _BLUNDERS
        is_random[: chance.integers(2, _RANDOM_OPENING)] = True
        draws = np.where(is_random, chance.integers(1 << 30, size=_MAX_PLIES), 0)
        count += _play_game(work, nodes, draws, samples[count:])
    return samples[:count].copy()


@compiled(allocates=False)
def _play_game(work: Any, nodes: int, draws: Array, samples: Any) -> int:
    """Fill the first samples, and count them. A ply's draw picks among the moves, 0 the best."""
    state, plies = _START, 0
    while midgame.terminal_score(work.knowledge, state) == UNDECIDED:
        work.root_move_count = midgame.list_moves(work.knowledge, state, work.root_moves[:])
        enough, depth = work.budget.nodes + nodes, 0
        while not depth or (work.is_heuristic and work.budget.nodes < enough):
            depth += 1
            _search_root(work, state, depth)
        sample = samples[plies]
        sample.own, sample.rival, sample.margin = state[0], state[1], work.score / MOVE_SCORE
        draws[plies] %= work.root_move_count
        state = midgame.after(work.knowledge, state, work.root_moves[draws[plies]])
        plies += 1

    # TD(λ): the result is blended back through the scores, but not through a random move.
    margin = midgame.terminal_score(work.knowledge, state) / MOVE_SCORE
    for ply in range(plies - 1, -1, -1):
        share = 0 if draws[ply] else _LAMBDA
        margin = samples[ply].margin = (1 - share) * samples[ply].margin - share * margin
    return plies

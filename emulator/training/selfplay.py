"""Plays games with the engine's own search, and labels each position with a lead to learn."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emulator.training.solitaire import moves_to_finish
from firmware_sim.engine.compiling import compiled
from firmware_sim.engine.interface import MOVE_SCORE
from firmware_sim.engine.small_board.geometry import HOME
from firmware_sim.engine.small_board.handmade import handmade_lead
from firmware_sim.engine.small_board.moves import after, result
from firmware_sim.engine.small_board.network import install
from firmware_sim.engine.small_board.scores import DECISIVE
from firmware_sim.engine.small_board.search import begin, deepen
from firmware_sim.engine.small_board.weights import Weights
from firmware_sim.engine.small_board.workspace import Workspace, new_workspace

SAMPLE = np.dtype([("own", np.int64), ("rival", np.int64), ("lead", np.float32)])
"""A position, and by how many moves the side to move is ahead."""

Samples: TypeAlias = NDArray[Any]

_MAX_PLIES = 120
_TABLE_ENTRIES = 1 << 14
_OPENING_PLIES = 6
_RANDOM_IN_OPENING = 0.6
_RANDOM_LATER = 0.08
_LAMBDA = 0.7


def play_games(weights: Weights | None, games: int, depth: int, seed: int) -> Samples:
    """Without weights, the hand-made evaluation plays."""
    work = new_workspace()
    work.table_mask = _TABLE_ENTRIES - 1
    work.node_limit = 1 << 62
    if weights:
        install(work, weights)
    samples = np.zeros(games * _MAX_PLIES, SAMPLE)
    return samples[: _play_games(work, games, depth, seed, samples)].copy()


@compiled()
def _play_games(work: Workspace, games: int, depth: int, seed: int, samples: Any) -> int:
    np.random.seed(seed)
    count = 0
    for _ in range(games):
        count += _play_game(work, depth, samples[count:])
    return count


@compiled()
def _play_game(work: Workspace, depth: int, samples: Any) -> int:
    own = rival = HOME
    explored = np.zeros(_MAX_PLIES, np.bool_)
    plies = ending = 0
    while plies < _MAX_PLIES and not ending:
        begin(work, own, rival, 2 - plies)
        for iteration in range(1, depth + 1):
            deepen(work, iteration)
        sample = samples[plies]
        sample.own, sample.rival = own, rival
        sample.lead = work.score / MOVE_SCORE if abs(work.score) < DECISIVE else np.nan
        move = work.lines[0, 0]
        chance = _RANDOM_IN_OPENING if plies < _OPENING_PLIES else _RANDOM_LATER
        if abs(work.score) < DECISIVE and np.random.random() < chance:
            explored[plies] = True
            move = work.moves[0, np.random.randint(work.root_move_count)]
        own, rival = rival, after(own, move)
        plies += 1
        ending = result(own, rival, 2 - plies)

    if ending > 0:
        lead = float(moves_to_finish(rival, own))
    elif ending < 0:
        lead = -moves_to_finish(own, rival)
    else:
        lead = handmade_lead(own, rival) / MOVE_SCORE
    for ply in range(plies - 1, -1, -1):
        lead = -lead
        searched = samples[ply].lead
        if not np.isnan(searched):
            lead = searched if explored[ply] else _LAMBDA * lead + (1 - _LAMBDA) * searched
        samples[ply].lead = lead
    return plies

"""Plays games with the engine's own search, and labels each position with a lead to learn."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emulator.training.halma.solitaire import moves_to_finish
from emulator.training.halma.starts import draw_start, random_move
from firmware_sim.games.halma.small_board.geometry import Bitboard
from firmware_sim.games.halma.small_board.handmade import handmade_lead
from firmware_sim.games.halma.small_board.moves import after, result
from firmware_sim.games.halma.small_board.network import install
from firmware_sim.games.halma.small_board.root import begin
from firmware_sim.games.halma.small_board.search import deepen
from firmware_sim.games.halma.small_board.weights import Weights
from firmware_sim.games.halma.small_board.workspace import Workspace, new_workspace
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE

SAMPLE = np.dtype([("own", np.int64), ("rival", np.int64), ("lead", np.float32)])
"""A position, and by how many moves the side to move is ahead."""

Samples: TypeAlias = NDArray[Any]

_MAX_PLIES = 120
_MAX_DEPTH = 20
_TABLE_ENTRIES = 1 << 14
_OPENING_PLIES = 6
_RANDOM_IN_OPENING = 0.6
_RANDOM_LATER = 0.06
_LAMBDA = 0.7


def play_games(weights: Weights | None, games: int, nodes: int, seed: int) -> Samples:
    """Each search deepens until it has used `nodes`. With no weights it is the hand-made one."""
    work = new_workspace()
    work.table.mask = _TABLE_ENTRIES - 1
    work.budget.node_limit = 8 * nodes
    if weights:
        install(work, weights)
    samples = np.zeros(games * _MAX_PLIES, SAMPLE)
    return samples[: _play_games(work, games, nodes, seed, samples)].copy()


@compiled()
def _play_games(work: Workspace, games: int, nodes: int, seed: int, samples: Any) -> int:
    np.random.seed(seed)
    count = 0
    for _ in range(games):
        count += _play_game(work, nodes, samples[count:])
    return count


@compiled()
def _play_game(work: Workspace, nodes: int, samples: Any) -> int:
    """Fill the first samples with one game's positions, and return their number."""
    own, rival, first_moves = draw_start()
    on_course = np.ones(_MAX_PLIES, np.bool_)
    earlier = np.empty((2, _MAX_PLIES // 2), np.int64)
    plies = ending = 0
    while plies < _MAX_PLIES and not ending:
        turn, side = divmod(plies, 2)
        begin(work, own, rival, first_moves - plies, earlier[side, :turn])
        earlier[side, turn] = own
        for depth in range(1, _MAX_DEPTH):
            deepen(work, depth)
            if work.budget.nodes >= nodes or abs(work.score) > DECISIVE:
                break
        move, decided = int(work.lines.moves[0, 0]), abs(work.score) > DECISIVE
        sample = samples[plies]
        sample.own, sample.rival = own, rival
        sample.lead = np.nan if decided else work.score / MOVE_SCORE
        chance = _RANDOM_IN_OPENING if plies < _OPENING_PLIES else _RANDOM_LATER
        if not decided and np.random.random() < chance:
            on_course[plies] = False
            move = random_move(own, rival)
        own, rival = rival, after(own, move)
        plies += 1
        ending = result(own, rival, first_moves - plies)
    _label(samples[:plies], on_course, _final_lead(own, rival, ending))
    return plies


@compiled()
def _final_lead(own: Bitboard, rival: Bitboard, ending: int) -> float:
    if ending > 0:
        return moves_to_finish(rival, own)
    if ending < 0:
        return -moves_to_finish(own, rival)
    return handmade_lead(own, rival) / MOVE_SCORE


@compiled()
def _label(game: Samples, on_course: Any, lead: float) -> None:
    """Blend the final lead back through the searches' scores, as TD(λ) does.

    A search that saw the end has no score in moves, and passes on what came after it. What came
    after a random move says nothing about the position before it.
    """
    for ply in range(len(game) - 1, -1, -1):
        lead = -lead
        searched = game[ply].lead
        if not np.isnan(searched):
            lead = _LAMBDA * lead + (1 - _LAMBDA) * searched if on_course[ply] else searched
        game[ply].lead = lead

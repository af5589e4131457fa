"""Plays games with the engine's own search, and labels each position with a lead to learn."""

from typing import Any

import numpy as np

from emulator.training.halma.samples import Samples, label, sample_type
from emulator.training.halma.small_board.solitaire import moves_to_finish
from emulator.training.halma.small_board.starts import draw_start, random_move
from firmware_sim.games.halma.layer import Weights
from firmware_sim.games.halma.small_board.geometry import STONES, Bitboard
from firmware_sim.games.halma.small_board.handmade import handmade_lead
from firmware_sim.games.halma.small_board.moves import after, result
from firmware_sim.games.halma.small_board.network import install
from firmware_sim.games.halma.small_board.root import begin
from firmware_sim.games.halma.small_board.search import deepen
from firmware_sim.games.halma.small_board.workspace import Workspace, new_workspace
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE
from firmware_sim.search.intrinsics import lowest_bit

SAMPLE = sample_type(np.uint8, 2 * STONES)

_MAX_PLIES = 120
_MAX_DEPTH = 20
_TABLE_ENTRIES = 1 << 14
_OPENING_PLIES = 6
_RANDOM_IN_OPENING = 0.6
_RANDOM_LATER = 0.06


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
        _list_inputs(own, rival, sample.inputs)
        sample.lead = np.nan if decided else work.score / MOVE_SCORE
        chance = _RANDOM_IN_OPENING if plies < _OPENING_PLIES else _RANDOM_LATER
        if not decided and np.random.random() < chance:
            on_course[plies] = False
            move = random_move(own, rival)
        own, rival = rival, after(own, move)
        plies += 1
        ending = result(own, rival, first_moves - plies)
    label(samples[:plies], on_course, _final_lead(own, rival, ending), -1)
    return plies


@compiled()
def _final_lead(own: Bitboard, rival: Bitboard, ending: int) -> float:
    if ending > 0:
        return moves_to_finish(rival, own)
    if ending < 0:
        return -moves_to_finish(own, rival)
    return handmade_lead(own, rival) / MOVE_SCORE


@compiled(_nrt=False)
def _list_inputs(own: Bitboard, rival: Bitboard, inputs: Any) -> None:
    for owner, stones in enumerate((own, rival)):
        for stone in range(STONES):
            inputs[owner * STONES + stone] = owner * 64 + lowest_bit(stones)
            stones &= stones - 1

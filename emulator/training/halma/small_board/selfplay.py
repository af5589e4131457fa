"""Plays games with the engine's own search, and labels each position with a lead to learn."""

from typing import Any

import numpy as np

from emulator.training.halma.learning import Samples, label, sample_type
from emulator.training.halma.small_board.starts import draw_start, random_move
from firmware_sim.games.halma.small_board.geometry import GOAL, STAGE, STONES, Bitboard
from firmware_sim.games.halma.small_board.handmade import cost_to_go, handmade_lead
from firmware_sim.games.halma.small_board.moves import after, legal_moves, result
from firmware_sim.games.halma.small_board.nnue import install, progress_of
from firmware_sim.games.halma.small_board.root_filters import set_root
from firmware_sim.games.halma.small_board.search import search_root
from firmware_sim.games.halma.small_board.workspace import Workspace, new_workspace
from firmware_sim.games.halma.weights import Weights
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.intrinsics import lowest_bit, reverse_bits
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE

MOST_MOVES = 20
_BEAM_WIDTH = 24
_UNUSED = 1 << 30


@compiled()
def moves_to_finish(own: Bitboard, rival: Bitboard) -> int:
    """The moves that fill the goal while the rival stands still, found by a beam search.

    For the loser of a game, this is the measure of the winner's lead.
    """
    open_squares = GOAL & ~reverse_bits(rival)
    beam = np.full(_BEAM_WIDTH, own)
    for length in range(1, MOST_MOVES):
        further, costs = np.full(_BEAM_WIDTH, own), np.full(_BEAM_WIDTH, _UNUSED)
        for stones in beam[: 1 if length == 1 else _BEAM_WIDTH]:
            for move in legal_moves(stones, rival):
                moved = after(stones, move)
                if moved & open_squares == open_squares:
                    return length
                _admit(further, costs, moved)
        beam = further
    return MOST_MOVES


@compiled(allocates=False)
def _admit(beam: Any, costs: Any, stones: Bitboard) -> None:
    """Let new stones take the place of the beam's worst, if they are better."""
    worst = 0
    for place in range(_BEAM_WIDTH):
        if beam[place] == stones:
            return
        if costs[place] > costs[worst]:
            worst = place
    cost = cost_to_go(stones)
    if cost < costs[worst]:
        beam[worst], costs[worst] = stones, cost


SAMPLE = sample_type(np.uint16, 2 * STONES)

_MAX_PLIES = 120
_MAX_DEPTH = 20
_TABLE_ENTRIES = 1 << 14
_OPENING_PLIES = 6
_RANDOM_IN_OPENING = 0.6
_RANDOM_LATER = 0.06


def play_games(weights: Weights | None, games: int, nodes: int, seed: int) -> Samples:
    """Each search deepens until it has used `nodes`. With no weights it is the hand-made one."""
    work = new_workspace()
    work.tt.mask = _TABLE_ENTRIES - 1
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
    is_on_policy = np.ones(_MAX_PLIES, np.bool_)
    earlier = np.empty((2, _MAX_PLIES // 2), np.int64)
    plies = ending = 0
    stage = STAGE[progress_of(own, rival)]
    while plies < _MAX_PLIES and not ending:
        turn, side = divmod(plies, 2)
        set_root(work, own, rival, first_moves - plies, earlier[side, :turn])
        earlier[side, turn] = own
        for depth in range(1, _MAX_DEPTH):
            search_root(work, depth)
            if work.budget.nodes >= nodes or abs(work.score) > DECISIVE:
                break
        move, decided = int(work.pv.moves[0, 0]), abs(work.score) > DECISIVE
        sample = samples[plies]
        _list_inputs(own, rival, stage, sample.inputs)
        stage = STAGE[work.progress[0]]  # A position is evaluated in the stage of the one before.
        sample.lead = np.nan if decided else work.score / MOVE_SCORE
        chance = _RANDOM_IN_OPENING if plies < _OPENING_PLIES else _RANDOM_LATER
        if not decided and np.random.random() < chance:
            is_on_policy[plies] = False
            move = random_move(own, rival)
        own, rival = rival, after(own, move)
        plies += 1
        ending = result(own, rival, first_moves - plies)
    label(samples[:plies], is_on_policy, _final_lead(own, rival, ending), -1)
    return plies


@compiled()
def _final_lead(own: Bitboard, rival: Bitboard, ending: int) -> float:
    if ending > 0:
        return moves_to_finish(rival, own)
    if ending < 0:
        return -moves_to_finish(own, rival)
    return handmade_lead(own, rival) / MOVE_SCORE


@compiled(allocates=False)
def _list_inputs(own: Bitboard, rival: Bitboard, stage: int, inputs: Any) -> None:
    for owner, stones in enumerate((own, rival)):
        for stone in range(STONES):
            inputs[owner * STONES + stone] = (2 * stage + owner) * 64 + lowest_bit(stones)
            stones &= stones - 1

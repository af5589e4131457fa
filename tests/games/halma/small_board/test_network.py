from importlib import resources

import numpy as np
from hypothesis import given, settings

from firmware_sim.core.position import Position
from firmware_sim.games.halma.small_board.candidates import MOVE_MASK, score_moves
from firmware_sim.games.halma.small_board.geometry import (
    PROGRESS,
    STAGE,
    STAGES,
    encode_position,
    stage_of,
)
from firmware_sim.games.halma.small_board.handmade import cost_to_go
from firmware_sim.games.halma.small_board.moves import after, legal_moves, result
from firmware_sim.games.halma.small_board.nnue import install, update_accumulator
from firmware_sim.games.halma.small_board.root_filters import set_root
from firmware_sim.games.halma.small_board.search import search_root
from firmware_sim.games.halma.small_board.workspace import (
    MAX_PLY,
    MOVE_BITS,
    Workspace,
    new_workspace,
)
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.games.halma.weights import shipped_weights
from firmware_sim.search.interface import INFINITE, MOVE_SCORE
from firmware_sim.search.pv import principal_variation
from firmware_sim.search.weights import ACTIVATION_SCALE, OUTPUT_SCALE
from tests.games.halma.small_board.players import any_positions


def inputs_of(own, rival):
    return np.array([[stones >> square & 1 for square in range(64)] for stones in (own, rival)])


def plain_stage(own, rival):
    return STAGE[(inputs_of(own, rival) @ PROGRESS).sum()]


def plain_lead(own, rival, stage):
    """The network from nothing, in floating point."""
    weights = shipped_weights("halma")
    sums = np.tensordot(inputs_of(own, rival), weights.input_weights[stage]) + weights.unit_biases
    moves = np.clip(sums / ACTIVATION_SCALE, 0, 1) ** 2 @ weights.output_weights / OUTPUT_SCALE
    return float(moves * MOVE_SCORE + weights.output_bias)


def rooted_at(position: Position) -> Workspace:
    work = new_workspace()
    install(work, shipped_weights("halma"))
    work.budget.node_limit = 10**9
    set_root(work, *encode_position(position), np.zeros(0, np.int64))
    return work


@settings(derandomize=True, max_examples=15, deadline=None, database=None)
@given(any_positions.filter(lambda position: not HALMA.outcome(position)))
def test_every_move_is_scored_as_the_plain_network_scores_its_result(position: Position) -> None:
    work = rooted_at(position)
    stage = plain_stage(int(work.own), int(work.rival))
    assert stage_of(position) == stage
    work.targets = work.root_targets
    count = score_moves(work, work.own, work.rival, 0, 0, INFINITE)
    assert count == sum((int(targets) % 2**64).bit_count() for targets in work.root_targets)
    for candidate in work.candidates[0, :count].tolist():
        moved = after(work.own, candidate & MOVE_MASK)
        if not result(work.rival, moved, 0):
            assert abs((candidate >> MOVE_BITS) + plain_lead(int(work.rival), moved, stage)) < 1.1


def test_the_sums_follow_the_moves_down_a_whole_line() -> None:
    work = rooted_at(HALMA.start())
    for plies in range(1, 4):
        search_root(work, plies)
    own, rival = int(work.own), int(work.rival)
    line = principal_variation(work.pv)
    for move in line:
        stage = plain_stage(own, rival)
        own, rival = rival, after(own, move)
    assert len(line) == 3
    assert abs(work.score + plain_lead(own, rival, stage)) < 1.1


def test_the_accumulators_follow_a_line_through_every_stage():
    work, weights = rooted_at(HALMA.start()), shipped_weights("halma")
    own, rival, stages = int(work.own), int(work.rival), set()
    for ply in range(1, MAX_PLY):
        move = min(legal_moves(own, rival), key=lambda move: cost_to_go(after(own, move)))
        own, rival, work.line[ply - 1] = rival, after(own, move), move
        stages.add(stage := plain_stage(own, rival))
        for view, inputs in enumerate((inputs_of(own, rival), inputs_of(rival, own))):
            update_accumulator(work, own, rival, ply, view)
            sums = np.tensordot(inputs, weights.input_weights[stage]) + weights.unit_biases
            assert np.array_equal(work.accumulators[ply, view], sums)
    assert len(stages) == STAGES


def test_the_shipped_weights_are_small_and_cannot_overflow() -> None:
    file = resources.files("firmware_sim.games.halma") / "networks/halma.npz"
    assert len(file.read_bytes()) < 1_000_000
    weights = shipped_weights("halma")
    largest = max(np.abs(weights.input_weights).max(), np.abs(weights.unit_biases).max())
    assert 21 * int(largest) < 2**15
    assert ACTIVATION_SCALE * int(np.abs(weights.output_weights).max()) < 2**15

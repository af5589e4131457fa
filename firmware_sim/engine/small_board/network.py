"""The learnt evaluation: one layer of units, whose sums follow each move."""

from firmware_sim.engine.compiling import compiled
from firmware_sim.engine.interface import MOVE_SCORE
from firmware_sim.engine.small_board.geometry import STONES, Bitboard
from firmware_sim.engine.small_board.machine import lowest_bit
from firmware_sim.engine.small_board.vectors import at_least, loader, multiply_pairs, store, total
from firmware_sim.engine.small_board.weights import OUTPUT_SCALE, UNIT_SCALE, UNITS, Weights
from firmware_sim.engine.small_board.workspace import Workspace

_load = loader(UNITS)


def install(work: Workspace, weights: Weights) -> None:
    for name, values in weights._asdict().items():
        work[name] = values
    work.has_network = True


@compiled(_nrt=False)
def compute_sums(work: Workspace, own: Bitboard, rival: Bitboard) -> None:
    """Set the root's sums from nothing."""
    for view in range(2):
        sums = _load(work.unit_biases)
        for owner, stones in ((view, own), (1 - view, rival)):
            for _ in range(STONES):
                sums = sums + _load(work.input_weights[owner, lowest_bit(stones)])
                stones &= stones - 1
        store(work.sums[0, view], sums)


@compiled(forceinline=True, _nrt=False)
def update_sums(work: Workspace, ply: int, move: int) -> None:
    """Set the next ply's sums from this one's. The two views change places."""
    for view in range(2):
        weights = work.input_weights[view]
        change = _load(weights[move & 63]) - _load(weights[move >> 6 & 63])
        store(work.sums[ply + 1, 1 - view], _load(work.sums[ply, view]) + change)


@compiled(forceinline=True, _nrt=False)
def learnt_lead(work: Workspace, ply: int) -> int:
    active = at_least(_load(work.sums[ply, 0]), 0)
    output = total(multiply_pairs(active, _load(work.output_weights)))
    lead: int = output * MOVE_SCORE // (UNIT_SCALE * OUTPUT_SCALE) + work.output_bias
    return lead

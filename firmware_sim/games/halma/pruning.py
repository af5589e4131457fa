"""Reductions and pruning for Halma's two-player searches.

Every move gets a static eval before it is searched, so these go by the move's own eval. See
https://www.chessprogramming.org/Late_Move_Reductions and
https://www.chessprogramming.org/Reverse_Futility_Pruning.
"""

from typing import Any, NamedTuple

import numpy as np

from firmware_sim.jit.compiling import compiled
from firmware_sim.search.interface import DECISIVE

PLY = 8
"""Depth is counted in eighths of a ply, so that small reductions add up along a line."""

_MAX_MOVES = 2048
_LOG = np.array([(n**16).bit_length() - 1 for n in range(1, _MAX_MOVES + 1)])
"""16 log₂(n + 1), in integers so that every machine has the same table."""


class Tuning(NamedTuple):
    """The numbers of one search."""

    # Reductions, in 256ths of the unit of depth, for each point of score or each step of `_LOG`.
    behind_best: int
    behind_alpha: int
    late: int
    late_and_deep: int

    # Margins above beta, in points of score: at the last ply, before it, and for each ply more.
    last_margin: int
    margin: int
    margin_a_ply: int


@compiled(forceinline=True, allocates=False)
def reduction(
    tuning: Tuning, depth: int, rank: int, static_eval: int, best_eval: int, alpha: int
) -> int:
    """The late move reduction: more for a move that is late in the order, or evaluates badly."""
    amount: int = _LOG[rank] * (tuning.late + tuning.late_and_deep * _LOG[depth // PLY])
    amount += tuning.behind_best * (best_eval - static_eval)
    if abs(alpha) > DECISIVE:  # The question is now how soon, which evals say little about.
        return amount >> 9
    return amount + tuning.behind_alpha * max(0, alpha - static_eval) >> 8


@compiled(forceinline=True, allocates=False)
def futility_cutoff(tuning: Tuning, depth: int, beta: int) -> int:
    """The static eval at which a move causes a cutoff without being searched."""
    if abs(beta) > DECISIVE:
        return beta if depth <= PLY else DECISIVE
    if depth <= PLY:
        return beta + tuning.last_margin
    return beta + tuning.margin + tuning.margin_a_ply * (depth - PLY) // PLY


@compiled(forceinline=True, allocates=False)
def select_best(candidates: Any, index: int, count: int) -> None:
    """Swap the best of the candidates from `index` on into that place, without branches.

    It is one step of a selection sort, as most nodes need only a few.
    """
    best = candidates[index]
    for other in range(index + 1, count):
        best, candidates[other] = max(best, candidates[other]), min(best, candidates[other])
    candidates[index] = best

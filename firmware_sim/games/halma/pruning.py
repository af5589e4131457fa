"""Reductions and pruning for Halma's two-player searches. SPSA tuned the numbers on 8×8.

Every move gets a static eval before it is searched, so these go by the move's own eval. See
https://www.chessprogramming.org/Late_Move_Reductions,
https://www.chessprogramming.org/Reverse_Futility_Pruning and https://www.chessprogramming.org/SPSA.
"""

from typing import Any

import numpy as np

from firmware_sim.jit.compiling import compiled, inner
from firmware_sim.search.interface import DECISIVE

PLY = 8
"""Depth is counted in eighths of a ply, so that small reductions add up along a line."""

ASPIRATION_WIDTH = 14

# In 256ths of the unit of depth, for each point of score or each step of `_LOG`.
_BEHIND_BEST, _BEHIND_ALPHA = 80, 72
_LATE, _LATE_AND_DEEP = 28, 1

# In points of score: at the last ply, and for each ply more.
_CUTOFF_MARGIN, _CUTOFF_MARGIN_A_PLY = 14, 20
_GAIN_MARGIN, _GAIN_MARGIN_A_PLY = 50, 25

_MAX_MOVES = 2048
_LOG = np.array([(n**16).bit_length() - 1 for n in range(1, _MAX_MOVES + 1)])
"""16 log₂(n + 1), in integers so that every machine has the same table."""


@inner(forceinline=True)
def reduction(depth: int, rank: int, static_eval: int, best_eval: int, alpha: int) -> int:
    """The late move reduction: more for a move that is late in the order, or evaluates badly."""
    amount: int = _LOG[rank] * (_LATE + _LATE_AND_DEEP * _LOG[depth // PLY])
    amount += _BEHIND_BEST * (best_eval - static_eval)
    if abs(alpha) > DECISIVE:  # The question is now how soon, which evals say little about.
        return amount >> 9
    return amount + _BEHIND_ALPHA * max(0, alpha - static_eval) >> 8


@inner(forceinline=True)
def futility_cutoff(depth: int, beta: int) -> int:
    """The static eval at which a move causes a cutoff without being searched."""
    if depth <= PLY:
        return beta
    if abs(beta) > DECISIVE:
        return DECISIVE
    return beta + _CUTOFF_MARGIN + _CUTOFF_MARGIN_A_PLY * (depth - PLY) // PLY


@inner(forceinline=True)
def gain_needed(depth: int, static_eval: int, alpha: int) -> int:
    """The expected gain below which a move is pruned before it is even evaluated."""
    margin = _GAIN_MARGIN + _GAIN_MARGIN_A_PLY * max(0, depth - PLY) // PLY
    return max(0, alpha - static_eval) - margin


@compiled(forceinline=True, allocates=False)
def select_best(candidates: Any, index: int, count: int) -> None:
    """Swap the best of the candidates from `index` on into that place, without branches.

    It is one step of a selection sort, as most nodes need only a few.
    """
    best = candidates[index]
    for other in range(index + 1, count):
        best, candidates[other] = max(best, candidates[other]), min(best, candidates[other])
    candidates[index] = best

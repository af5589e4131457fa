"""How a search of two sides spends its depth. The numbers were tuned by SPSA on 8×8."""

from typing import Any

import numpy as np

from firmware_sim.search.compiling import compiled, inner
from firmware_sim.search.interface import DECISIVE

PLY = 8
"""Depth is counted in eighths of a ply, so that small reductions add up along a line."""

ASPIRATION_WIDTH = 14

# In 256ths of the unit of depth, for each point of score or each step of `_LOG`.
_BEHIND_BEST, _BEHIND_ALPHA = 80, 72
_LATE, _LATE_AND_DEEP = 28, 1

# In points of score: at the last ply, and for each ply more.
_CUTOFF_MARGIN, _CUTOFF_MARGIN_A_PLY = 14, 20
_PROMISE_MARGIN, _PROMISE_MARGIN_A_PLY = 50, 25

_MAX_MOVES = 2048
_LOG = np.array([(n**16).bit_length() - 1 for n in range(1, _MAX_MOVES + 1)])
"""16 log₂(n + 1), in integers so that every machine has the same table."""


@inner(forceinline=True)
def reduction(depth: int, rank: int, estimate: int, best_estimate: int, alpha: int) -> int:
    """The depth taken from a move that is late in the order, or looks worse than others."""
    doubt: int = _LOG[rank] * (_LATE + _LATE_AND_DEEP * _LOG[depth // PLY])
    doubt += _BEHIND_BEST * (best_estimate - estimate)
    if abs(alpha) > DECISIVE:  # The question is now how soon, which estimates say little about.
        return doubt >> 9
    return doubt + _BEHIND_ALPHA * max(0, alpha - estimate) >> 8


@inner(forceinline=True)
def cutoff_estimate(depth: int, beta: int) -> int:
    """The estimate at which a move refutes a position without being searched."""
    if depth <= PLY:
        return beta
    if abs(beta) > DECISIVE:
        return DECISIVE
    return beta + _CUTOFF_MARGIN + _CUTOFF_MARGIN_A_PLY * (depth - PLY) // PLY


@inner(forceinline=True)
def promise_needed(depth: int, estimate: int, alpha: int) -> int:
    """The promise below which a move is not even evaluated."""
    margin = _PROMISE_MARGIN + _PROMISE_MARGIN_A_PLY * max(0, depth - PLY) // PLY
    return max(0, alpha - estimate) - margin


@compiled(forceinline=True, _nrt=False)
def bring_forward(candidates: Any, index: int, count: int) -> None:
    """One step of a selection sort, without branches. Most nodes need only a few."""
    best = candidates[index]
    for other in range(index + 1, count):
        best, candidates[other] = max(best, candidates[other]), min(best, candidates[other])
    candidates[index] = best

"""When a search has to end: after so many nodes, at a deadline, or when it is told to."""

import math
import time
from collections.abc import Callable
from typing import cast

import numba

from firmware_sim.engine.compiling import compiled
from firmware_sim.engine.interface import Limits
from firmware_sim.engine.large_board.records import allocate, signature

# Reading the clock takes the GIL. This many nodes last about 0.1 ms.
_NODES_BETWEEN_READINGS = 2048
_NEVER = 1 << 62


class Budget:
    nodes: int
    """The positions looked at so far."""
    node_limit: int
    deadline: float
    next_reading: int
    spent: bool


class StopFlag:
    """The byte of an `interface.Stop`."""

    raised: bool


def budget_for(limits: Limits) -> Budget:
    budget = allocate(Budget)
    budget.node_limit = _NEVER if limits.nodes is None else min(limits.nodes, _NEVER)
    budget.deadline = math.inf if limits.deadline is None else limits.deadline
    budget.next_reading = _NEVER if limits.deadline is None else 0
    return budget


def _clock() -> float:
    return time.perf_counter()


def _clock_with_gil() -> float:
    with numba.objmode(now="float64"):
        now = _clock()
    return now  # noqa: RET504 (numba allows no return inside the block)


# Not `compiled`, whose promise to do without the GIL this one cannot keep. It is cached all the
# same, inside its caller.
_now = cast(Callable[[], float], numba.njit(_clock_with_gil))


@compiled(signature(bool, Budget, StopFlag))
def is_spent(budget: Budget, stop: StopFlag) -> bool:
    if stop.raised or budget.nodes >= budget.node_limit:
        budget.spent = True
    elif budget.nodes >= budget.next_reading:
        budget.next_reading = budget.nodes + _NODES_BETWEEN_READINGS
        budget.spent = _now() >= budget.deadline
    return budget.spent

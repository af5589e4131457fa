"""When a search has to end: after so many nodes, at a deadline, or when it is told to."""

import math
import time
from collections.abc import Callable
from typing import cast

import numba

from firmware_sim.games.halma.large_board.records import allocate, signature
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import Limits

# Reading the clock takes the GIL. This many nodes last about 0.3 ms.
_NODES_BETWEEN_READINGS = 2048
_NEVER = 1 << 62
_LONG_AGO = -math.inf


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


def _clock_is_past(deadline: float) -> bool:
    return deadline == _LONG_AGO or time.perf_counter() >= deadline


def _ask_python(deadline: float) -> bool:
    with numba.objmode(past="boolean"):
        past = _clock_is_past(deadline)
    return past  # noqa: RET504 (numba allows no return inside the block)


# Not `compiled`, whose promise to do without the GIL this one cannot keep. It is cached all the
# same, inside its caller.
_is_past = cast(Callable[[float], bool], numba.njit(_ask_python))


@compiled(signature(bool, Budget, StopFlag))
def is_spent(budget: Budget, stop: StopFlag) -> bool:
    if stop.raised or budget.nodes >= budget.node_limit:
        budget.spent = True
    elif budget.nodes >= budget.next_reading:
        budget.next_reading = budget.nodes + _NODES_BETWEEN_READINGS
        budget.spent = _is_past(budget.deadline)
    return budget.spent


def warm_up() -> None:
    """Have numba compile the way to the clock, which it does only on first use. No time is read."""
    is_spent(budget_for(Limits(deadline=_LONG_AGO)), allocate(StopFlag))

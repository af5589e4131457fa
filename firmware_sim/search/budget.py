"""When a search must end: after so many nodes, at a deadline, or when it is told to."""

import ctypes
import time

import numpy as np

from firmware_sim.jit.compiling import typed
from firmware_sim.jit.intrinsics import byte_at, call_clock
from firmware_sim.search.interface import Limits, Stop

_POLL_NODES = 1024
_NO_NODE_LIMIT = 1 << 62

_CLOCK = ctypes.CFUNCTYPE(ctypes.c_double)(time.perf_counter)
_CLOCK_ADDRESS = ctypes.cast(_CLOCK, ctypes.c_void_p).value or 0


class Budget:
    """The struct that compiled code polls, every 1,024 nodes, to learn whether it must halt."""

    nodes: int
    """The search counts these itself, and sets them to 0 when it begins."""
    next_poll: int
    node_limit: int
    stop_address: int
    clock_address: int
    """An address of 0 stands for no flag, or no clock."""
    deadline: float
    halted: bool


def set_limits(budget: Budget, limits: Limits, stop: Stop, share: float = 1) -> None:
    """Let the search go on until it is stopped, or has used this share of its nodes or time.

    The caller holds on to `stop` for as long as the search runs.
    """
    nodes = _NO_NODE_LIMIT if limits.nodes is None else min(limits.nodes, _NO_NODE_LIMIT)
    budget.node_limit = int(share * nodes)
    budget.stop_address = np.frombuffer(stop.byte, np.uint8).ctypes.data
    budget.clock_address = budget.next_poll = 0
    budget.halted = False
    if limits.deadline is not None:
        budget.clock_address = _CLOCK_ADDRESS
        budget.deadline = share * limits.deadline + (1 - share) * time.perf_counter()


@typed(forceinline=True)
def must_halt(budget: Budget) -> bool:
    """Whether the nodes or the time are used up, or the stop flag is set."""
    if budget.nodes >= budget.next_poll:
        budget.next_poll = min(budget.nodes + _POLL_NODES, budget.node_limit)
        budget.halted = (
            budget.nodes >= budget.node_limit
            or (budget.stop_address != 0 and byte_at(budget.stop_address) != 0)
            or (budget.clock_address != 0 and call_clock(budget.clock_address) >= budget.deadline)
        )
    return budget.halted

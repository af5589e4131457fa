"""When a search must end."""

import ctypes
import time

import numpy as np

from firmware_sim.games.halma.small_board.machine import byte_at, call_clock
from firmware_sim.games.halma.small_board.workspace import Workspace
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import Limits, Stop

_POLL_NODES = 1024
_NO_NODE_LIMIT = 1 << 62

_CLOCK = ctypes.CFUNCTYPE(ctypes.c_double)(time.perf_counter)
_CLOCK_ADDRESS = ctypes.cast(_CLOCK, ctypes.c_void_p).value


def set_limits(work: Workspace, limits: Limits, stop: Stop, share: float = 1) -> None:
    """Let the search go on until it is stopped, or has used this share of its nodes or time."""
    nodes = _NO_NODE_LIMIT if limits.nodes is None else min(limits.nodes, _NO_NODE_LIMIT)
    work.node_limit = int(share * nodes)
    work.stop_address = np.frombuffer(stop.byte, np.uint8).ctypes.data
    work.clock_address = work.next_poll = 0
    work.halted = False
    if limits.deadline is not None:
        work.clock_address = _CLOCK_ADDRESS
        work.deadline = share * limits.deadline + (1 - share) * time.perf_counter()


@compiled(forceinline=True, _nrt=False)
def must_halt(work: Workspace) -> bool:
    if work.nodes >= work.next_poll:
        work.next_poll = min(work.nodes + _POLL_NODES, work.node_limit)
        work.halted = (
            work.nodes >= work.node_limit
            or (work.stop_address != 0 and byte_at(work.stop_address) != 0)
            or (work.clock_address != 0 and call_clock(work.clock_address) >= work.deadline)
        )
    return bool(work.halted)

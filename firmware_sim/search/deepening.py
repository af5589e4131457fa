"""Iterative deepening: which depths to search, and which of them to tell of."""

import time
from collections.abc import Iterator

from firmware_sim.search.interface import Limits

_NODES_WORTH_A_REPORT = 100_000


def depths(limits: Limits, deepest: int) -> Iterator[int]:
    """1, whatever the limits, and then each further depth that they allow."""
    depth = 1
    yield depth
    while not is_last(depth, limits, deepest):
        depth += 1
        yield depth


def is_last(depth: int, limits: Limits, deepest: int) -> bool:
    return (
        depth >= deepest
        or (limits.depth is not None and depth >= limits.depth)
        or (limits.soft_deadline is not None and time.perf_counter() >= limits.soft_deadline)
    )


def is_worth_a_report(nodes: int, limits: Limits) -> bool:
    """Against the clock, a report must not take longer than the search that it tells of."""
    return limits.deadline is None or nodes >= _NODES_WORTH_A_REPORT


def is_spent(nodes: int, limits: Limits) -> bool:
    """For a search in plain Python. A compiled one has a `budget`."""
    return (limits.nodes is not None and nodes >= limits.nodes) or (
        limits.deadline is not None and time.perf_counter() >= limits.deadline
    )

"""Iterative deepening, and MultiPV on top of it.

The search runs to depth 1, 2, 3 and so on, so that it has a move whenever it must stop, and each
depth orders the moves of the next (https://www.chessprogramming.org/Iterative_Deepening).
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from firmware_sim.core.position import Position
from firmware_sim.search.interface import Engine, Limits, Report, Stop

_NODES_WORTH_A_REPORT = 100_000
_SECONDS_WORTH_A_REPORT = 0.02


def depths(limits: Limits, deepest: int) -> Iterator[int]:
    """The depths to search: 1 whatever the limits, and then each further one that they allow."""
    depth = 1
    yield depth
    while not is_last(depth, limits, deepest):
        depth += 1
        yield depth


def is_last(depth: int, limits: Limits, deepest: int) -> bool:
    """Whether the limits allow no depth after this one."""
    return (
        depth >= deepest
        or (limits.depth is not None and depth >= limits.depth)
        or (limits.soft_deadline is not None and time.perf_counter() >= limits.soft_deadline)
    )


def is_worth_a_report(nodes: int, limits: Limits) -> bool:
    """Whether to report a depth. On the clock, not after a short search or with little time left.

    A report takes up to a millisecond.
    """
    if limits.deadline is None:
        return True
    seconds_left = limits.deadline - time.perf_counter()
    return nodes >= _NODES_WORTH_A_REPORT and seconds_left >= _SECONDS_WORTH_A_REPORT


def is_spent(nodes: int, limits: Limits) -> bool:
    """Whether the nodes or the time are used up. Compiled code has a `Budget` for this."""
    return (limits.nodes is not None and nodes >= limits.nodes) or (
        limits.deadline is not None and time.perf_counter() >= limits.deadline
    )


_DEEPEST = 100


def multi_pv(
    engine: Engine, history: Sequence[Position], limits: Limits, stop: Stop, count: int
) -> Iterator[list[Report]]:
    """For each depth, the reports of up to `count` best moves, the best first.

    Each comes from a search without the moves found before it. The transposition table makes it
    cheap to begin again.
    """
    moves = frozenset(limits.allowed(engine.rules.legal_moves(history[-1])))
    if count == 1 or len(moves) < 2:
        yield from ([report] for report in engine.search(history, limits, stop))
        return
    nodes = 0
    for depth in depths(limits, _DEEPEST):
        reports: list[Report] = []
        left = moves
        while left and len(reports) < count:
            spare = None if limits.nodes is None else max(0, limits.nodes - nodes)
            *_, report = engine.search(
                history, Limits(depth, spare, limits.deadline, moves=left), stop
            )
            nodes += report.nodes
            reports.append(report)
            left -= {report.line[0]}
        is_cut_short = stop.is_set() or is_spent(nodes, limits)
        # Short of the depth without being cut short, the engine has seen all that there is.
        is_exhausted = all(report.depth < depth for report in reports)
        if depth == 1 or not (is_cut_short or is_exhausted):
            reports.sort(key=lambda report: -report.score)
            yield [replace(report, nodes=nodes) for report in reports]
        if is_cut_short or is_exhausted:
            return

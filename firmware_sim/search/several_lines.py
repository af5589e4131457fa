"""The few best moves, each with its line, from any engine."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from firmware_sim.core.position import Position
from firmware_sim.search import deepening
from firmware_sim.search.interface import Engine, Limits, Report, Stop

_DEEPEST = 100


def several_lines(
    engine: Engine, history: Sequence[Position], limits: Limits, stop: Stop, count: int
) -> Iterator[list[Report]]:
    """For each depth up to `count` reports, the best first.

    Each comes from a search without the moves found before it. The engine's table makes it cheap
    to begin again.
    """
    moves = frozenset(limits.allowed(engine.rules.legal_moves(history[-1])))
    if count == 1 or len(moves) < 2:
        yield from ([report] for report in engine.search(history, limits, stop))
        return
    nodes = 0
    for depth in deepening.depths(limits, _DEEPEST):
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
        is_cut_short = stop.is_set() or deepening.is_spent(nodes, limits)
        # Short of the depth without being cut short, the engine has seen all that there is.
        is_exhausted = all(report.depth < depth for report in reports)
        if depth == 1 or not (is_cut_short or is_exhausted):
            reports.sort(key=lambda report: -report.score)
            yield [replace(report, nodes=nodes) for report in reports]
        if is_cut_short or is_exhausted:
            return

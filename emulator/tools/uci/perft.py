"""`go perft`: each move's count of leaves, and their sum."""

from collections.abc import Iterator

from emulator.engine_host.uci_moves import format_move
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.search.interface import Engine, Stop

_LEAVES_BETWEEN_LOOKS_AT_STOP = {True: 30_000_000, False: 10_000}
"""By whether the engine is compiled."""

_LEAST_BRANCHING = 8

STOPPED = "info string perft was stopped"


def divide(engine: Engine, position: Position, depth: int, stop: Stop) -> Iterator[str]:
    """The lines to print: https://www.chessprogramming.org/Perft#Divide"""
    total = 0 if depth else 1
    for move, after in _successors(engine, position) if depth else ():
        leaves = _leaves(engine, after, depth - 1, stop)
        if stop.is_set():
            yield STOPPED
            return
        yield f"{format_move(move)}: {leaves}"
        total += leaves
    yield f"Nodes searched: {total}"


def _leaves(engine: Engine, position: Position, depth: int, stop: Stop) -> int:
    """The count of leaves, in short pieces, because an engine's own perft cannot be stopped."""
    if stop.is_set():
        return 0
    piece = _LEAVES_BETWEEN_LOOKS_AT_STOP[engine.rules.is_compiled]
    if depth <= 2 or max(engine.perft(position, 1), _LEAST_BRANCHING) ** depth <= piece:
        return engine.perft(position, depth)
    return sum(
        _leaves(engine, after, depth - 1, stop) for _, after in _successors(engine, position)
    )


def _successors(engine: Engine, position: Position) -> list[tuple[Move, Position]]:
    """Each move with its position. A forced pass counts only if the engine counts it."""
    moves = list(engine.rules.legal_moves(position)) or [PASS] * engine.perft(position, 1)
    return [(move, engine.rules.play(position, move)) for move in moves]

"""Measures the engine from outside, as a UCI program sees it."""

import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing

import psutil

from emulator.engine_host.uci_client import UciProcess, command_line
from emulator.tools.uci.commands import DEEPEST_PERFT

_ENOUGH_LEAVES, _ENOUGH_SECONDS = 100_000_000, 1
_MOVETIME_MS, _MOVETIME_SEARCHES, _PUNCTUAL_MS = 10, 300, 2
_STOPS = 20


def measurements(game: str, long_search_seconds: int) -> Iterator[tuple[str, str]]:
    """Each measurement's name and result, as soon as it is taken."""
    command = command_line(sys.executable, "-m", "emulator", "engine", "--game", game)
    with closing(UciProcess(command)) as engine:
        engine.await_compile()
        _timed(engine, "isready", "readyok")
        yield _perft(engine)
        yield "Search, 1 s from the start", _search(engine)
        yield f"go movetime {_MOVETIME_MS}", _punctuality(engine)
        yield "stop", _stopping(engine)
        yield f"Memory in a {long_search_seconds} s search", _memory(engine, long_search_seconds)


def _timed(engine: UciProcess, command: str, answer: str) -> tuple[list[str], float]:
    started = time.perf_counter()
    engine.send(command)
    lines = engine.expect(answer)
    return lines, time.perf_counter() - started


def _rounded(rate: float) -> str:
    return f"{rate / 1e6:.1f} million" if rate >= 1e6 else f"{rate:,.0f}"


def _perft(engine: UciProcess) -> tuple[str, str]:
    """The speed of perft, at the first depth that takes long enough to be timed."""
    depth, leaves, seconds = 0, 0, 0.0
    while depth < DEEPEST_PERFT and leaves < _ENOUGH_LEAVES and seconds < _ENOUGH_SECONDS:
        depth += 1
        lines, seconds = _timed(engine, f"go perft {depth}", "Nodes")
        leaves = int(lines[-1].split()[-1])
    return f"go perft {depth}", f"{_rounded(leaves / seconds)} leaves a second"


def _search(engine: UciProcess) -> str:
    lines, seconds = _timed(engine, "go movetime 1000", "bestmove")
    info = lines[-2].split()
    depth, nodes = (int(info[info.index(name) + 1]) for name in ("depth", "nodes"))
    return f"{_rounded(nodes / seconds)} nodes a second, depth {depth}"


def _punctuality(engine: UciProcess) -> str:
    errors = [
        1000 * _timed(engine, f"go movetime {_MOVETIME_MS}", "bestmove")[1] - _MOVETIME_MS
        for _ in range(_MOVETIME_SEARCHES)
    ]
    punctual = sum(abs(error) <= _PUNCTUAL_MS for error in errors)
    return (
        f"{punctual} of {len(errors)} within {_PUNCTUAL_MS} ms, "
        f"median {statistics.median(errors):+.1f} ms"
    )


def _stopping(engine: UciProcess) -> str:
    delays = []
    for _ in range(_STOPS):
        engine.send("go infinite")
        time.sleep(0.05)
        delays.append(_timed(engine, "stop", "bestmove")[1])
    return f"slowest of {_STOPS} answers {1000 * max(delays):.1f} ms"


def _memory(engine: UciProcess, seconds: int) -> str:
    process, megabytes = psutil.Process(engine.pid), []
    engine.send("go infinite")
    for _ in range(seconds):
        time.sleep(1)
        megabytes.append(process.memory_info().rss / 1e6)
    _timed(engine, "stop", "bestmove")
    return f"{megabytes[0]:.0f} MB after 1 s, at most {max(megabytes):.0f} MB"

"""A benchmark, not a test: `python -m tests.boards.measure_latency [--quick]`.

It times a `line` board's report from the pseudo-terminal to the line that `m800 run` prints.
"""

import itertools
import random
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from emulator.boards.drivers import LineProtocol
from emulator.boards.simulators.pseudo_terminal import PseudoTerminal
from tests.benchmarks import is_quick
from tests.support import M800

START = 0x0F07030180C0E0F0
E1_D1, A5_A4, D1_C1, A4_A3 = (0b11 << 3), (0x101 << 24), (0b11 << 2), (0x101 << 16)


def scans():
    """One step by each side, and then two more to and fro."""
    stones = START
    for step in itertools.chain([E1_D1, A5_A4], itertools.cycle([D1_C1, A4_A3])):
        stones ^= step
        yield f"SCAN {stones:016X}"


def measure(title, lines, allowance, remember):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(PseudoTerminal(Path(folder, "port"))) as cable,
        subprocess.Popen(
            [
                *(*M800, "run", "--json", "--humans", "2"),
                *("--board", "line", "--port", cable.path),
                *(("--memory", Path(folder, "memory")) if remember else ()),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as m800,
    ):
        m800.stdout.readline()
        cable.write(f"SCAN {START:016X}\nKEY ESC\n".encode())
        m800.stdout.readline()  # Once a key is answered, the start-up is over.
        delays = []
        for line in lines:
            time.sleep(random.uniform(0.02, 0.04))  # At any phase of the front end's loop.
            sent = time.perf_counter()
            cable.write(f"{line}\n".encode())
            m800.stdout.readline()
            delays.append(1000 * (time.perf_counter() - sent - allowance))
            cable.read()
    median, percentile = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"{title}: median {median:.1f}, 95% {percentile:.1f}, worst {max(delays):.1f} ms")


if __name__ == "__main__":
    presses, moves = (4, 2) if is_quick() else (200, 60)
    for remember, memory in [(False, "no memory"), (True, "with memory")]:
        measure(f"{presses} presses, {memory}", ["PRESS G1"] * presses, 0, remember)
        measure(
            f"{moves} moves, {memory}",
            itertools.islice(scans(), moves),
            LineProtocol.settling_time,
            remember,
        )

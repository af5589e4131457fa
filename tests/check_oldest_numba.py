"""Run by .ci/run, twice: `python -m tests.check_oldest_numba VERSION compiles|reloads`.

Reversi's engine uses every part of `firmware_sim.jit`, and compiles in a few seconds.
"""

import sys
import warnings

import numba

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Limits, Stop
from tests.games.test_node_counts import PINNED, random_game

version, expected = sys.argv[1:]
assert numba.__version__.startswith(version), numba.__version__
warnings.simplefilter("error", RuntimeWarning)  # Such as the one for running uncached.

rules, compiled = rules_named("reversi"), []
for name, plies, depth, nodes in PINNED:
    if name == rules.name:
        engine = load_engine(rules, lambda share: compiled.append(True))
        *_, report = engine.search(random_game(rules, plies), Limits(depth=depth), Stop())
        assert report.nodes == nodes
assert ("compiles" if compiled else "reloads") == expected
print(f"numba {numba.__version__} {expected} an engine")

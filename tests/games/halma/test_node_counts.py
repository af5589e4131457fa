"""Moving shared code must not change a search. A change that is meant to changes these counts."""

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Limits, Stop


@pytest.mark.parametrize(
    ("name", "depth", "at_the_start", "after_24_plies"),
    [
        ("halma", 13, 249_522, 93_946),
    ],
)
def test_a_fixed_depth_takes_these_nodes(name, depth, at_the_start, after_24_plies):
    rules = rules_named(name)
    engine, history = load_engine(rules), [rules.start()]
    for ply in range(24):
        *_, move = engine.play(history, 1 + ply % 7, 5, Stop())
        history.append(rules.play(history[-1], move))

    def nodes(history):
        engine.forget()
        return [*engine.search(history, Limits(depth=depth), Stop())][-1].nodes

    assert (nodes(history[:1]), nodes(history)) == (at_the_start, after_24_plies)

"""A refactoring must not change any search. A change that is meant to changes these counts."""

from random import Random

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Limits, Stop

PINNED = [
    ("halma", 0, 13, 56_300),
    ("halma", 24, 11, 29_647),
    ("classic2", 24, 8, 12_164),
    ("classic4", 24, 8, 191_146),
    ("star2", 24, 9, 8_489),
    ("star3", 24, 10, 3_521_947),
    ("chess", 0, 12, 115_262),
    ("chess", 24, 11, 39_801),
    ("checkers", 0, 13, 34_813),
    ("checkers", 24, 13, 42_285),
    ("reversi", 10, 10, 29_143),
    ("reversi", 44, 16, 166_349),  # The endgame solver.
    ("four", 16, 26, 39_497),  # The solver.
    ("four8", 4, 10, 53_588),
]


def random_game(rules, plies):
    """The positions of a seeded game that no engine has a say in."""
    history, chance = [rules.start()], Random(5)
    for _ in range(plies):
        moves = sorted(rules.legal_moves(history[-1]), key=str)
        history.append(rules.play(history[-1], moves[chance.getrandbits(32) % len(moves)]))
    return history


@pytest.mark.parametrize(("name", "plies", "depth", "nodes"), PINNED)
def test_a_fixed_depth_takes_these_nodes(name, plies, depth, nodes):
    rules = rules_named(name)
    *_, report = load_engine(rules).search(random_game(rules, plies), Limits(depth=depth), Stop())
    assert report.nodes == nodes

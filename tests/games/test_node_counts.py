"""A refactoring must not change any search. A change that is meant to changes these counts."""

from random import Random

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Limits, Stop


def random_game(rules, plies):
    """The positions of a seeded game that no engine has a say in."""
    history, chance = [rules.start()], Random(5)
    for _ in range(plies):
        moves = sorted(rules.legal_moves(history[-1]), key=str)
        history.append(rules.play(history[-1], moves[chance.getrandbits(32) % len(moves)]))
    return history


@pytest.mark.parametrize(
    ("name", "plies", "depth", "nodes"),
    [
        ("halma", 0, 13, 0),
        ("halma", 24, 11, 0),
        ("classic2", 24, 8, 0),
        ("classic4", 24, 8, 0),
        ("star2", 24, 9, 0),
        ("star3", 24, 10, 0),
        ("chess", 0, 12, 0),
        ("chess", 24, 11, 0),
        ("checkers", 0, 13, 0),
        ("checkers", 24, 13, 0),
        ("reversi", 10, 10, 0),
        ("reversi", 44, 16, 0),  # The endgame solver.
        ("four", 16, 26, 0),  # The solver.
        ("four8", 4, 10, 0),
    ],
)
def test_a_fixed_depth_takes_these_nodes(name, plies, depth, nodes):
    rules = rules_named(name)
    *_, report = load_engine(rules).search(random_game(rules, plies), Limits(depth=depth), Stop())
    assert report.nodes == nodes

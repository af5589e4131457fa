"""The plain engines, and the compiled evaluations held to them."""

from random import Random

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.game import Game
from firmware_sim.games import NAMES, rules_named
from firmware_sim.search.interface import DECISIVE, Limits, Stop
from firmware_sim.search.plain import plain_engine

COMPILED = [name for name in NAMES if rules_named(name).is_compiled]


def random_positions(rules, seed, every):
    game, chance = Game(rules, rules.start()), Random(seed)
    while game.can_move() and game.ply < 300:
        if game.ply % every == 0:
            yield game.position
        game.play(chance.choice(sorted(rules.legal_moves(game.position), key=str)))


def first_ply(engine, position, move):
    engine.forget()
    *_, report = engine.search([position], Limits(depth=1, moves=frozenset([move])), Stop())
    return report


@pytest.mark.parametrize("name", COMPILED)
def test_the_compiled_evaluation_equals_the_plain_one(name):
    """A compiled search of one move ends in the evaluation of its line's last position."""
    rules, compared = rules_named(name), 0
    compiled, plain = load_engine(rules), plain_engine(rules)
    for seed in range(4):
        for position in random_positions(rules, seed, every=3 if rules.has_draws else 37):
            move = Random(seed).choice(sorted(rules.legal_moves(position), key=str))
            report = first_ply(compiled, position, move)
            after = rules.play(position, move)
            is_leaf = plain.is_quiet(after) and not any(plain.captures(after, 0))
            if is_leaf and report.line == (move,) and abs(report.score) < DECISIVE:
                assert [report.score] == plain.static_scores(position, [move])
                if plain.exact_score(after) is None:
                    assert report.score == -plain.evaluate(after)
                compared += 1
    assert compared >= 12

"""The plain engines, and the compiled evaluations held to them."""

from random import Random

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.game import Game
from firmware_sim.games import NAMES, rules_named
from firmware_sim.games.halma.small_board.geometry import stage_of
from firmware_sim.search.interface import DECISIVE, WIN_SCORE, Limits, Stop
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
                changes_weights = name == "halma" and stage_of(after) != stage_of(position)
                if plain.exact_score(after) is None and not changes_weights:
                    assert report.score == -plain.evaluate(after)
                compared += 1
    assert compared >= 12


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("checkers", "B:WK29:BK1,K2,K3"),
        ("checkers", "W:W21,K30:B5,K14"),
        ("checkers", "B:WK29,K32:BK1,K2,K3"),
        ("chess", "8/8/2k5/8/8/5K2/8/6R1 w - - 0 1"),
        ("chess", "8/8/2k5/8/8/5K2/8/5BN1 w - - 30 1"),
        ("chess", "8/8/2k5/8/8/5K2/8/1N4N1 w - - 0 1"),
    ],
)
def test_both_know_the_same_endings(name, text):
    rules = rules_named(name)
    position, engines = (
        rules.notation.parse_position(text),
        (load_engine(rules), plain_engine(rules)),
    )
    for move in rules.legal_moves(position):
        compiled, plain = (first_ply(engine, position, move).score for engine in engines)
        # The compiled quiescence search tries only some of the ways out of a check.
        assert compiled == plain or rules.in_check(rules.play(position, move))


def test_the_plain_search_finds_a_mate_in_two_and_then_ends():
    rules = rules_named("chess")
    position = rules.notation.parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    *_, report = plain_engine(rules).search([position], Limits(), Stop())
    assert (str(report.line[0]), report.score) == ("a1-a6", WIN_SCORE - 3)


@pytest.mark.parametrize("name", COMPILED)
def test_with_no_time_or_after_stop_it_still_gives_an_allowed_move(name):
    rules, stopped = rules_named(name), Stop()
    allowed = frozenset(list(rules.legal_moves(rules.start()))[:2])
    stopped.set()
    for deadline, stop in ((0, Stop()), (None, stopped)):
        limits = Limits(deadline=deadline, moves=allowed)
        (report,) = plain_engine(rules).search([rules.start()], limits, stop)
        assert report.line[0] in allowed

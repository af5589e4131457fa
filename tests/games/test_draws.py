"""Every engine knows the draws that its rules know, counting the game's history."""

from dataclasses import replace

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.games import NAMES, rules_named
from firmware_sim.search.interface import DECISIVE, Limits, Stop

# Positions that are lost for the side that moves second, and four plies that lead back to them.
SHUFFLES = {
    "checkers": ("B:WK29:BK1,K2,K3", "G1-H2 H8-G7 H2-G1 G7-H8"),
    "chess": ("6k1/8/8/8/8/8/8/KQ6 w - - 0 1", "B1-C1 G8-H8 C1-B1 H8-G8"),
    "northcote": ("BB6/8/8/8/8/8/W7/1W6 b 1", "A8-A7 A2-A1 A7-A8 A1-A2"),
}


def move_from(text):
    return Move(tuple(text.split("-")))


def game_from(name, text):
    rules = rules_named(name)
    return Game(rules, rules.notation.parse_position(text))


def shuffled(name, plies):
    """The game after so many plies of the shuffle, and the move that would continue it."""
    text, moves = SHUFFLES[name]
    game = game_from(name, text)
    for written in (2 * moves.split())[:plies]:
        game.play(move_from(written))
    return game, move_from(moves.split()[plies % 4])


def searched(game, move=None, depth=8):
    limits = Limits(depth=depth, moves=move and frozenset([move]))
    *_, report = load_engine(game.rules).search(game.recent_positions, limits, Stop())
    return report


def test_every_game_with_repetitions_is_tested():
    rules = map(rules_named, NAMES)
    assert {each.name for each in rules if each.repetition_key(each.start())} == set(SHUFFLES)


@pytest.mark.parametrize("name", SHUFFLES)
def test_the_loser_takes_the_third_repetition(name):
    game, repeating = shuffled(name, 7)
    report = searched(game)
    assert (report.line[0], report.score) == (repeating, 0)
    *_, played = load_engine(game.rules).play(game.recent_positions, 10, 1, Stop())
    game.play(played)
    assert game.outcome().winner is None


@pytest.mark.parametrize("name", SHUFFLES)
def test_a_second_occurrence_is_no_draw(name):
    game, repeating = shuffled(name, 3)
    assert searched(game, repeating).score < -500


@pytest.mark.parametrize("name", SHUFFLES)
def test_the_winner_sees_that_a_move_allows_the_third_repetition(name):
    game, careless = shuffled(name, 6)
    assert searched(game, careless).score == 0
    assert searched(game).score > 500


def test_a_checkers_win_that_comes_after_the_forty_moves_is_a_draw():
    fresh = game_from("checkers", "B:WK29:BK1,K2,K3")
    late = Game(fresh.rules, replace(fresh.position, rest=76))
    assert searched(fresh).score > DECISIVE
    assert searched(late).score == 0


@pytest.mark.parametrize(
    ("position", "is_mate"),
    [
        ("3r2k1/8/8/8/8/8/5PPP/R5K1 b - - 99 80", False),  # Too late for Rxd1.
        ("3r2k1/8/8/8/8/8/5PPP/6K1 b - - 99 80", True),
    ],
)
def test_a_check_on_the_fiftieth_move_draws_unless_it_mates(position, is_mate):
    game = game_from("chess", position)
    score = searched(game, move_from("D8-D1")).score
    assert score > DECISIVE if is_mate else score == 0

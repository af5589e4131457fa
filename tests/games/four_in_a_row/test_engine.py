from functools import cache
from random import Random

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.games import rules_named
from firmware_sim.search.interface import WIN_SCORE, Limits, Stop
from tests.benchmarks.four_in_a_row import pons_score
from tests.support import ROOT, Handheld, buzzes

RULES = rules_named("four")
PONS = ROOT.parent / "shared" / "data"
read = RULES.notation.parse_position


@cache
def engine_for(name="four"):
    return load_engine(rules_named(name))


@cache
def without_book():
    return type(engine_for())(RULES, b"")


def solved(engine, position, moves=None):
    *_, report = engine.search([position], Limits(depth=64, moves=moves), Stop())
    return report


def chosen(position, level, seed=1):
    *_, move = engine_for().play([position], level, seed, Stop())
    return move


def quiet_position(rules, room, chance):
    """With so many free squares, by random moves that neither win nor let the rival win at once."""
    engine = engine_for(rules.name)
    while True:
        position = rules.start()
        while len(position.pieces) + room < len(rules.board.points):
            node = engine._node(position)
            calm = [move for move in node.moves if not node.after(move).winning_moves]
            if node.winning_moves or not calm:
                break
            position = rules.play(position, engine._decode_move(position, chance.choice(calm)))
        else:
            return position


@pytest.mark.parametrize("name", ["four", "four7", "four8"])
def test_the_solver_agrees_with_the_plain_search(name):
    """Which knows no rule of thumb, and is itself held to minimax."""
    rules, engine, chance = rules_named(name), engine_for(name), Random(name)
    results = set()
    for room in [*range(1, 21)] * 2:
        position = quiet_position(rules, room, chance)
        report = solved(engine, position)
        *_, plain = super(type(engine), engine).search([position], Limits(), Stop())
        assert report.score == plain.score
        assert solved(engine, position, frozenset(report.line[:1])).score == report.score
        for move in report.line:
            assert move in rules.legal_moves(position)
            position = rules.play(position, move)
        results.add((report.score > 0) - (report.score < 0))
    assert results == {-1, 0, 1}


def test_move_counts():
    assert engine_for().perft(RULES.start(), 7) == 823_536


def test_the_first_disc():
    """As Allen and Allis found: the centre wins, its neighbours draw, and the others lose."""
    moves = (frozenset([Move((f"{file}1",))]) for file in "ABCD")
    scores = [solved(engine_for(), RULES.start(), each).score for each in moves]
    assert scores == [40 - WIN_SCORE, 42 - WIN_SCORE, 0, WIN_SCORE - 41]


def test_the_book_is_read_rightly():
    chance = Random(1)
    compared = 0
    for room in (30, 31) * 8:
        position = quiet_position(RULES, room, chance)
        *_, plain = without_book().search([position], Limits(depth=64, nodes=150_000), Stop())
        if abs(plain.score) > WIN_SCORE - 50:
            compared += 1
            assert solved(engine_for(), position).score == plain.score
    assert compared > 5


def test_a_position_with_a_start_is_not_looked_up():
    position = read("7/7/7/7/2W1W2/W1WBW1W w 1")
    assert solved(engine_for(), position).score == solved(without_book(), position).score > 0


@pytest.mark.parametrize("name", ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R3"])
def test_pons_positions(name):
    file = PONS / f"c4-Test_{name}.txt"
    if not file.exists():
        pytest.skip("needs Pons's test sets")
    for columns, margin in map(str.split, file.read_text().splitlines()[:15]):
        assert pons_score(engine_for(), read(columns)) == int(margin)


def test_level_10_wins_a_game_that_it_begins():
    game = Game(RULES, RULES.start())
    while not game.outcome():
        game.play(chosen(game.position, 10 if game.position.turn is Side.WHITE else 6))
    assert game.outcome().winner is Side.WHITE


def test_a_lost_computer_leaves_a_way_to_go_wrong():
    def wrong_replies(position):
        if solved(engine_for(), position).score > WIN_SCORE - 9:
            return 0
        replies = RULES.legal_moves(position)
        scores = [solved(engine_for(), position, frozenset([each])).score for each in replies]
        return sum(score <= 0 for score in scores) / len(scores)

    chance, lost = Random(2), 0
    while lost < 4:
        position = quiet_position(RULES, 20, chance)
        if 10 - WIN_SCORE <= solved(engine_for(), position).score < 0:
            lost += 1
            moves = RULES.legal_moves(position)
            shares = {move: wrong_replies(RULES.play(position, move)) for move in moves}
            assert shares[chosen(position, 10)] == max(shares.values())


def test_low_levels_overlook_slanting_lines_more_than_upright_ones():
    def blocks(columns, square, level):
        return sum(chosen(read(columns), level, seed).target == square for seed in range(40))

    slanting = "7/7/3W3/2WB3/1WBW3/1BWBB2 b 5"
    assert blocks(slanting, "A1", 1) < blocks("12121", "A4", 1) < 40
    assert blocks(slanting, "A1", 6) == 40


def test_it_blocks_one_of_two_threats():
    assert {chosen(read("33445"), level).target for level in (6, 10)} <= {"B1", "F1"}


def test_a_search_that_is_stopped_at_once_has_a_move():
    stop, rules = Stop(), rules_named("four8")
    stop.set()
    position = rules.notation.parse_position("12121")
    *_, report = engine_for("four8").search([position], Limits(depth=64), stop)
    assert report.line[0].target == "A4"


def test_the_computers_disc_is_dropped_by_any_press_in_its_column():
    with Handheld(game="four", position="12121", humans=0, level=6) as device:
        device.wait()
        assert device.lcd.blinking == "A4"
        assert buzzes(device, "B4")
        device.press("A6")
        assert device.view.last_move == Move(("A4",))

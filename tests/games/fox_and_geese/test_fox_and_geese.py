from functools import cache
from random import Random

import pytest

from emulator import MalformedError
from emulator.app.captions import caption
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named
from firmware_sim.games.fox_and_geese.engine import create
from firmware_sim.games.fox_and_geese.rules import DARK_SQUARES
from firmware_sim.search.interface import WIN_SCORE, Stop
from tests.support import Handheld, buzzes, choose, humans, with_stones

RULES = rules_named("fox")
ENGINE = create(RULES)
read, write = RULES.notation.parse_position, RULES.notation.format_position


@cache
def score_by_trying_everything(text):
    position = read(text)
    if outcome := RULES.outcome(position):
        return WIN_SCORE if outcome.winner is position.turn else -WIN_SCORE
    followers = (RULES.play(position, move) for move in RULES.legal_moves(position))
    scores = (
        score_by_trying_everything(f"{write(each).rsplit(' ', 1)[0]} 1") for each in followers
    )
    return max(-score + (1 if score > 0 else -1) for score in scores)


def finished_game(fox_level, geese_level, seed):
    game = Game(RULES, RULES.start())
    while not game.outcome():
        level = fox_level if game.position.turn is Side.BLACK else geese_level
        game.play(*ENGINE.play([game.position], level, seed, Stop()))
    return game


def test_move_counts():
    counts = [ENGINE.perft(RULES.start(), depth) for depth in range(1, 7)]
    assert counts == [4, 28, 49, 301, 1118, 6786]


@pytest.mark.parametrize("presses", [["C1", "E"], ["C1", "C1"], ["G1", "C1", "E"]])
def test_the_fox_is_placed_once_that_is_confirmed(presses):
    device = humans(game="fox")
    assert "places the fox" in caption(device.view)
    assert not buzzes(device, *presses[:-1])
    assert device.position == "1W1W1W1W/8/8/8/8/8/8/8 b 1"
    assert not buzzes(device, presses[-1])
    assert device.position == "1W1W1W1W/8/8/8/8/8/8/2B5 w 1"


@pytest.mark.parametrize("presses", [["D2"], ["C1", "D2"]])
def test_the_foxs_destination_is_enough(presses):
    device = humans("C1", "E", "B8", "A7", game="fox")
    assert not buzzes(device, *presses)
    assert (device.position, device.lcd.text) == ("3W1W1W/W7/8/8/8/8/3B4/8 w 2", "C1D2")


@pytest.mark.parametrize(
    ("presses", "reason"),
    [
        ("B1", "The fox begins on a1, c1, e1 or g1."),
        ("C1 E A7", "There is no goose on A7."),
        ("C1 E B8 B7", "A goose goes one square diagonally towards rank 1"),
        ("C1 E B8 C7 D2 C7 B8", "A goose goes one square diagonally towards rank 1"),
        ("C1 E B8 C7 D2 D8 C7", "C7 is occupied, and nothing is captured."),
        ("C1 E B8 C7 E3", "The fox goes one square diagonally"),
    ],
)
def test_a_buzz_has_its_reason(presses, reason):
    *before, last = presses.split()
    device = humans(*before, game="fox")
    assert buzzes(device, last)
    assert caption(device.view).startswith(reason)


@pytest.mark.parametrize(
    ("position", "presses", "result", "shown", "reason"),
    [
        ("3W4/B7/8/8/8/8/8/8 b 9", "B8", "B", "1:0", "reached rank 8"),
        ("8/8/8/8/8/2W5/8/B7 w 9", "C3 B2", "W", "0:1", "the fox cannot move"),
        ("8/8/8/8/8/2B5/8/W7 b 9", "D4", "B", "1:0", "no goose can move"),
    ],
)
def test_the_endings(position, presses, result, shown, reason):
    device = humans(*presses.split(), game="fox", position=position)
    assert (device.result, device.lcd.text) == (result, shown)
    assert reason in caption(device.view)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("W7/8/8/8/8/8/8/B7 b 1", "a8 is a light square"),
        ("1W6/8/8/8/8/8/8/B1B5 b 1", "at most one black fox"),
        ("1W1W1W1W/W7/8/8/8/8/8/B7 b 1", "one to four white geese"),
        ("1W1W1W1W/8/8/8/8/8/8/8 w 1", "before the fox is placed"),
    ],
)
def test_impossible_positions(position, cause):
    with pytest.raises(MalformedError, match=cause):
        Handheld(game="fox", position=position)


def test_set_up_moves_the_one_fox():
    device = humans("C1", "E", "B8", "A7", game="fox")
    choose(device, "Set-up")
    device.press("D4", "E", "UP", "E")
    assert device.position == "3W1W1W/W7/8/8/3B4/8/8/8 b 1"


def test_the_table_agrees_with_the_plain_rules():
    positions = [read(f"8/8/8/8/8/W1W5/1W1W4/2B5 {turn} 1") for turn in "wb"]
    positions.append(read("8/8/8/8/8/W1W1W3/8/2B5 w 1"))
    chance = Random(1)
    for count in (1, 2, 3, 4):
        fox, *geese = chance.sample(DARK_SQUARES[24:], count + 1)
        stones = {fox: Side.BLACK, **dict.fromkeys(geese, Side.WHITE)}
        positions += [with_stones(stones, turn) for turn in RULES.sides]
    for position in positions:
        assert ENGINE.score(position) == score_by_trying_everything(write(position))


def test_a_lost_fox_lets_the_geese_go_wrong_wherever_it_can():
    def is_a_trap(position):
        replies = (RULES.play(position, move) for move in RULES.legal_moves(position))
        return ENGINE.score(position) < WIN_SCORE - 2 and max(map(ENGINE.score, replies)) > 0

    mixed = 0
    for seed in range(3):
        for position in finished_game(1, 10, seed).positions[:-1:2]:
            moves = RULES.legal_moves(position)
            traps = {move: is_a_trap(RULES.play(position, move)) for move in moves}
            if len(set(traps.values())) == 2:
                mixed += 1
                assert traps[next(ENGINE.play([position], 10, seed, Stop()))]
    assert mixed


@pytest.mark.parametrize("fox_level", [1, 10])
def test_perfect_geese_win_within_44_plies(fox_level):
    assert ENGINE.score(RULES.start()) == 44 - WIN_SCORE
    for seed in range(3):
        game = finished_game(fox_level, 10, seed)
        assert game.outcome().winner is Side.WHITE
        assert game.ply <= 44


def test_the_fox_finds_the_gaps_that_weak_geese_leave():
    assert {finished_game(10, 2, seed).outcome().winner for seed in range(5)} == {Side.BLACK}

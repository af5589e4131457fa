"""A game that no moves can end says so, and names the way out."""

from itertools import combinations

import pytest

from emulator.app.captions import caption
from firmware_sim.core.board import Side
from tests.games.halma.large_board.support import position_with, variant
from tests.support import Handheld, choose, humans

SEALED = "W/WW/WWW/WW1W/13/12/11/10/9/10/11/12/7B5/BBBB/BBB/BB/W w 60"
ENGLISH = (
    "Nobody can win: White's stone on M1 is walled in for good. "
    "With Anti-block on in the menu, the full goal wins."
)
GERMAN = (
    "Niemand kann gewinnen: Der Stein von Weiß auf M1 ist für immer eingemauert. "
    "Mit Antiblockade im Menü gewinnt das volle Ziel."
)


@pytest.mark.parametrize(
    ("language", "words", "presses"),
    [("en", ENGLISH, ("Anti-block", "On")), ("de", GERMAN, ("Antiblockade", "An"))],
)
def test_the_caption_says_why_and_its_advice_ends_the_game(language, words, presses):
    with Handheld(game="star2", position=SEALED, level=1, language=language) as device:
        assert caption(device.view).startswith(words)
        device.press("F14", "G14")
        device.wait()
        assert caption(device.view).startswith(words)
        device.press("E")
        choose(device, *presses)
        assert device.result == "B"
        assert words not in caption(device.view)


def test_it_is_said_from_the_sealing_move_until_that_is_taken_back():
    device = humans(
        game="star2", position=SEALED.replace("7B5/BBBB", "6BB5/BB1B").replace("w", "b")
    )
    assert "Anti-block" not in caption(device.view)
    device.press("L5", "L4")
    assert caption(device.view).startswith(ENGLISH)
    device.press("DOWN", "E")
    assert "Anti-block" not in caption(device.view)


def test_it_is_said_when_nobody_can_move():
    rules = variant("star2")
    position = rules.notation.format_position(position_with(rules, "W", W="M1", B="E17"))
    said = caption(humans(game="star2", position=position).view)
    assert said.startswith("Nobody can win: Black's stone on E17")
    assert "Nobody can move." in said


@pytest.mark.parametrize("name", ["star2", "classic2"])
def test_a_full_goal_is_dead_just_when_no_stranger_in_it_can_move(name):
    rules = variant(name)
    goal, dead = sorted(rules.goals[Side.WHITE]), 0
    for strangers in (*combinations(goal, 1), *combinations(goal, 2)):
        white = [*(set(goal) - set(strangers)), *("I9", "I8")[: len(strangers)]]
        position = position_with(rules, "B", W=" ".join(white), B=" ".join(strangers))
        can_move = any(move.origin in goal for move in rules.legal_moves(position))
        assert (rules.deadlock(position) is None) == can_move
        dead += not can_move
    assert dead == 6  # Three squares are too deep to jump out of.


def test_with_more_sides_it_is_dead_only_when_none_can_win():
    rules = variant("star4")
    one_goal = position_with(rules, "W", W="I9", B="E17")
    assert rules.deadlock(one_goal) is None
    tip = min(rules.goals[Side.RED], key=lambda square: len(rules.board.neighbours[square]))
    two_goals = position_with(rules, "W", W="I9", B="E17", R="I8", G=tip)
    assert rules.deadlock(two_goals)("en").startswith("Nobody can win")


def test_the_handhelds_game_is_never_dead_as_stones_may_leave_their_goal():
    rules = variant("halma")
    position = position_with(rules, "W", W="E5", B="A8")
    assert rules.deadlock(position) is None

"""The computer finishes its games, and lets others finish theirs."""

import random

import pytest

from firmware_sim.core.board import Side
from firmware_sim.core.position import Position
from tests.games.halma.large_board.support import (
    LARGE,
    choose,
    deepest_first,
    play_out,
    position_with,
    variant,
    winner,
)

W, B = Side.WHITE, Side.BLACK


@pytest.mark.parametrize("name", LARGE)
@pytest.mark.parametrize("level", [1, 3])
def test_a_game_is_won_without_moving_to_and_fro(name: str, level: int) -> None:
    rules = variant(name)
    history = play_out(rules, rules.start(), dict.fromkeys(rules.sides, level), rounds=150)
    side = winner(rules, history)
    assert side
    arrangements = [
        frozenset(position.squares_of(side)) for position in history if position.turn is side
    ]
    assert len(set(arrangements)) == len(arrangements)


@pytest.mark.parametrize("name", ["classic2", "classic4", "star3", "star6"])
@pytest.mark.parametrize("unblocking", [False, True])
def test_a_game_is_won_from_stones_strewn_at_random(name: str, unblocking: bool) -> None:
    rules = variant(name, unblocking)
    owners = list(rules.start().pieces.values())
    squares = random.Random(1).sample(list(rules.board.points), len(owners))
    start = Position(dict(zip(squares, owners, strict=True)), W)
    assert winner(rules, play_out(rules, start, dict.fromkeys(rules.sides, 2), rounds=120))


@pytest.mark.parametrize("level", [1, 4])
def test_the_last_stone_crosses_the_board_to_a_gap_in_the_far_corner(level: int) -> None:
    rules = variant("classic2")
    all_but_the_corner = " ".join(deepest_first(rules, W)[1:])
    start = position_with(rules, "W", W=f"P16 {all_but_the_corner}", B="A1")
    assert winner(rules, play_out(rules, start, {W: level}, rounds=16)) is W


@pytest.mark.parametrize("level", [1, 3, 5])
@pytest.mark.parametrize(
    ("name", "squares"),
    [("star2", {"W": "E13 F13", "B": "E17"}), ("classic2", {"W": "F16 F15", "B": "A16"})],
)
def test_a_stranger_in_the_goal_is_let_out_and_leaves_although_it_then_loses(
    name: str, squares: dict[str, str], level: int
) -> None:
    rules = variant(name)
    start = position_with(rules, "W", **squares)
    assert winner(rules, play_out(rules, start, {W: level, B: level}, rounds=14)) is W


def test_the_way_out_stays_open_for_a_stranger_that_takes_its_time() -> None:
    rules = variant("star2")
    start = position_with(rules, "W", W="E13 F13", B="E17")
    waited = play_out(rules, start, {W: 3}, rounds=20)[-1]
    assert winner(rules, play_out(rules, waited, {W: 3, B: 3}, rounds=14)) is W


@pytest.mark.parametrize("level", [1, 5])
def test_with_unblocking_the_goal_is_filled_around_a_stranger(level: int) -> None:
    rules = variant("star2", unblocking=True)
    start = position_with(rules, "W", W="I9 I8", B="E17")
    assert winner(rules, play_out(rules, start, {W: level}, rounds=14)) is W


@pytest.mark.parametrize("level", [1, 5])
def test_the_last_stone_leaves_home_before_the_wall_closes(level: int) -> None:
    rules = variant("star2")
    white, black = "E16 F16 E15 E14 F14 G14 H14 I9 I8 I7", "E17 J9 K7 K5 L5 M5 J5 I5 G9 G10"
    assert choose(rules, [position_with(rules, "B", W=white, B=black)], level).origin == "E17"


def test_a_lost_game_is_not_put_off_by_stepping_into_the_rivals_last_gap() -> None:
    rules = variant("star2")
    position = position_with(rules, "B", W="E13", B="F13")
    assert any(move.target in rules.goals[W] for move in rules.legal_moves(position))
    assert choose(rules, [position], level=5).target not in rules.goals[W]


@pytest.mark.parametrize(("weak", "strong"), [(1, 3), (2, 5)])
def test_a_higher_level_wins_with_either_side(weak: int, strong: int) -> None:
    rules = variant("star2")
    for side, rival in ((W, B), (B, W)):
        history = play_out(rules, rules.start(), {side: strong, rival: weak}, rounds=100)
        assert winner(rules, history) is side

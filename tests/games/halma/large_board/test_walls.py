"""A foreign stone in the computer's goal is let out, as neither side can win while it stays."""

import random

import pytest

from firmware_sim.core.board import Side
from firmware_sim.core.position import Position
from firmware_sim.games.halma.large_board.square_costs import bearings, steps_from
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
EACH_SHAPE = ["classic2", "classic4", "star2", "star6"]


def walled_in(rules, strangers=1, gaps=1, seed=0):
    """Rivals' stones at the back of White's goal, its gaps at the front, and White's last outside.

    Each rival has a stone in the open too, to wait with.
    """
    chance, goal = random.Random(seed), deepest_first(rules, W)
    camps = set().union(*rules.goals.values())
    outside = [square for square in steps_from(rules.board, goal) if square not in camps]
    inside = goal[strangers:]
    for gap in chance.sample(inside[-4:], gaps):
        inside.remove(gap)
    stones = {W: inside + chance.sample(outside[:12], strangers + gaps)}
    rivals = rules.sides[1:]
    stones |= {side: [square] for side, square in zip(rivals, outside[30:], strict=False)}
    for square in goal[:strangers]:
        stones[chance.choice(rivals)].append(square)
    return position_with(rules, "W", **{side: " ".join(at) for side, at in stones.items()})


def is_open(rules, position, host=W):
    """Whether, by the plain rules, a stranger can leave the host's goal or get nearer its mouth."""
    goal = rules.goals[host]
    seen = bearings(rules.board, goal)
    return any(
        move.target not in goal or seen[move.target].along > seen[square].along
        for square, stone in position.pieces.items()
        if square in goal and stone.side is not host
        for move in rules.completions(Position(position.pieces, stone.side), (square,))
    )


def openings(rules, start, level, moves, seed=0):
    """Whether there is a way out after each of White's moves, while the others stand still."""
    history = play_out(rules, start, {W: level}, moves, seed)
    return [is_open(rules, position) for position in history[1 :: len(rules.sides)]]


@pytest.mark.parametrize("name", EACH_SHAPE)
@pytest.mark.parametrize(("level", "moves"), [(1, 12), (3, 6), (6, 4), (8, 2)])
def test_a_standing_wall_is_opened_within_two_moves_and_stays_open(name, level, moves):
    rules = variant(name)
    start = walled_in(rules)
    assert not is_open(rules, start)
    assert all(openings(rules, start, level, moves)[1:])


@pytest.mark.parametrize("name", EACH_SHAPE)
@pytest.mark.parametrize(("strangers", "gaps"), [(1, 3), (2, 1), (3, 2)])
def test_no_whim_closes_the_way_out(name, strangers, gaps):
    rules = variant(name)
    for seed in range(3):
        assert all(openings(rules, walled_in(rules, strangers, gaps, seed), 1, 8, seed)[1:])


@pytest.mark.parametrize("name", LARGE)
@pytest.mark.parametrize(("level", "strangers"), [(1, 3), (3, 1)])
def test_a_game_with_a_standing_wall_is_won(name, level, strangers):
    rules = variant(name)
    levels = dict.fromkeys(rules.sides, level)
    assert winner(rules, play_out(rules, walled_in(rules, strangers), levels, rounds=40))


@pytest.mark.parametrize("level", [1, 3, 6, 8])
def test_the_last_gap_is_not_filled_although_the_stranger_would_then_never_win(level):
    rules = variant("star2")
    position = rules.notation.parse_position(
        "W/WW/WWW/WW1W/13/12/11/10/9/10/11/12/6BB5/BB1B/BBB/BB/W b 60"
    )
    after = [rules.play(position, move) for move in rules.legal_moves(position)]
    assert any(map(rules.deadlock, after))
    assert is_open(rules, rules.play(position, choose(rules, [position], level)), host=B)


def test_two_sides_let_each_other_out():
    rules = variant("star2")
    start = position_with(rules, "W", W="M1 E13 F13", B="E17 L5 M5")
    assert not is_open(rules, start, W)
    assert not is_open(rules, start, B)
    assert winner(rules, play_out(rules, start, {W: 1, B: 1}, rounds=40))


@pytest.mark.parametrize("name", ["classic4", "star3"])
def test_a_third_side_wins_where_a_sealed_goal_stops_two(name):
    rules = variant(name)
    start = walled_in(rules, gaps=0)
    prisoner = start.pieces[deepest_first(rules, W)[0]].side
    history = play_out(rules, start, dict.fromkeys(rules.sides, 3), rounds=40)
    assert winner(rules, history) in set(rules.sides) - {W, prisoner}

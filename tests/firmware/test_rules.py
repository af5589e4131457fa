from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_sim.core.board import Side
from firmware_sim.core.checking import checked_move
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.position import Position
from firmware_sim.games.halma.variants import HALMA, VARIANTS
from tests.support import EIGHT_JUMPS, START

PERFT = {
    "halma": [24, 576, 20_050],
    "classic2": [40, 1_600, 85_440],
    "classic4": [32, 1_024, 32_768],
    "star2": [14, 196, 4_760],
    "star6": [14, 199, 2_828],
}


def perft(rules, position, depth):
    moves = rules.legal_moves(position)
    if depth == 1:
        return sum(1 for _ in moves)
    return sum(perft(rules, rules.play(position, move), depth - 1) for move in moves)


@st.composite
def positions(draw):
    rules = draw(st.sampled_from(list(VARIANTS.values())))
    sides = list(rules.start().pieces.values())
    squares = draw(st.randoms(use_true_random=True)).sample(list(rules.board.points), len(sides))
    turn = draw(st.sampled_from(rules.sides))
    return rules, Position(dict(zip(squares, sides, strict=True)), turn, draw(st.integers(1, 99)))


@pytest.mark.parametrize(("name", "counts"), PERFT.items())
def test_perft(name, counts):
    rules = VARIANTS[name]
    assert [perft(rules, rules.start(), depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("halma", START),
        (
            "classic2",
            "BBBBB11/BBBBB11/BBBB12/BBB13/BB14/16/16/16/16/16/16/14WW/13WWW/12WWWW/11WWWWW/11WWWWW"
            " w 1",
        ),
        ("star2", "B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/WWWW/WWW/WW/W w 1"),
    ],
)
def test_start_positions(name, text):
    assert VARIANTS[name].notation.format_position(VARIANTS[name].start()) == text


@pytest.mark.parametrize(
    ("origin", "targets"), [("E1", "D1 D2 E2"), ("G1", "E3"), ("F1", "D1 E2 F3")]
)
def test_the_manuals_first_moves(origin, targets):
    moves = HALMA.completions(HALMA.start(), (origin,))
    assert sorted(move.target for move in moves) == targets.split()


def test_the_limit_of_eight_jumps_costs_this_position_one_move():
    position = HALMA.notation.parse_position(EIGHT_JUMPS)
    unlimited = replace(HALMA, max_jumps=None)
    assert (perft(HALMA, position, 1), perft(unlimited, position, 1)) == (82, 83)


def test_the_stars_points_run_clockwise_from_the_bottom():
    tips = dict(zip("WRYBGP", ["M1", "E5", "A13", "E17", "M13", "Q5"], strict=True))
    stones = VARIANTS["star6"].start().pieces
    assert {side: stones[tip].side for side, tip in tips.items()} == {
        side: Side(side) for side in tips
    }
    assert len(VARIANTS["star6"].board.points) == 121


@given(positions())
def test_position_strings_round_trip(case):
    rules, position = case
    assert rules.notation.parse_position(rules.notation.format_position(position)) == position


@given(positions())
def test_every_listed_move_can_be_pressed_and_named_by_its_ends(case):
    rules, position = case
    for move in list(rules.legal_moves(position))[::7]:
        assert checked_move(rules, position, move.path) == move
        assert checked_move(rules, position, (move.origin, move.target)) == move


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "three fields"),
        (START[:-2], "three fields"),
        (START.replace("/7W", ""), "7 ranks"),
        (START.replace("7W", "8W"), "rank 4 of the position has 9 squares"),
        (START.replace("7W", "8"), "White has 9 stones"),
        (START.replace("7W", "7R"), "'R' is not a piece"),
        (START.replace(" w ", " x "), "'x' is not a side"),
        (START.replace(" 1", " 0"), "move number"),
        (START.replace(" 1", " ²"), "move number"),
        (START + "0" * 5000, "move number"),
    ],
)
def test_a_bad_position_string_names_its_fault(text, cause):
    with pytest.raises(MalformedError, match=cause):
        HALMA.notation.parse_position(text)

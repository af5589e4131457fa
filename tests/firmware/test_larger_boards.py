import pytest

from emulator import MalformedError
from firmware_sim.core.board import Side
from firmware_sim.games.halma.variants import VARIANTS
from tests.support import START, Handheld, buzzes, choose, follow_prompt, humans, with_stones

CLASSIC = VARIANTS["classic2"]
GOAL = CLASSIC.goals[Side.WHITE]
WALL = "O1 O2 P2 N1 N3 P3"


def classic(white, black="", turn="W", **options):
    """These stones, and the rest of each side in a line where they are in nobody's way."""
    stones = {}
    for side, named, files in ((Side.WHITE, white, "GH"), (Side.BLACK, black, "JK")):
        squares = named.split() if isinstance(named, str) else sorted(named)
        spare = [f"{file}{rank}" for file in files for rank in range(16, 6, -1)]
        stones |= dict.fromkeys([*squares, *spare][:19], side)
    position = CLASSIC.notation.format_position(with_stones(stones, Side(turn), 40))
    return humans(game="classic2", position=position, **options)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("HALMA 2x19", "classic2"),
        ("HALMA 4x13", "classic4"),
        ("STERN 2", "star2"),
        ("STERN 6", "star6"),
    ],
)
def test_the_menu_starts_them(title, name):
    device = humans(language="de")
    choose(device, "N. Spiel", title)
    assert (device.view.game, device.view.position.pieces) == (name, VARIANTS[name].start().pieces)


def test_the_first_player_is_drawn_unless_a_position_is_given():
    assert {humans(game="classic4", seed=seed).turn for seed in range(30)} == set("WRBG")
    position = CLASSIC.notation.format_position(CLASSIC.start())
    assert {humans(game="classic2", seed=seed, position=position).turn for seed in range(9)} == {
        "W"
    }


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("classic4", "WRBG"),
        ("star3", "WYG"),
        ("star4", "WRBG"),
        ("star5", "WRYBG"),
        ("star6", "WRYBGP"),
    ],
)
def test_the_turn_passes_clockwise_and_the_number_rises_with_white(name, order):
    rules = VARIANTS[name]
    device, turns = humans(game=name, position=rules.notation.format_position(rules.start())), ""
    for _ in order:
        assert device.position.endswith(" 1")
        turns += device.turn
        device.move(device.view.moves[0].origin, device.view.moves[0].target)
    assert (turns, device.position[-4:]) == (order, " w 2")


def test_a_chain_has_no_limit_of_eight():
    device = classic("A1", "B1 D1 F1 H1 J1 K2 J3 H3 F3 D3")
    assert not buzzes(device, "A1", "C1", "E1", "G1", "I1", "K1", "K3", "I3", "G3", "E3")
    assert device.turn == "W"
    device.press("C3")
    assert device.turn == "B"


def test_a_stone_may_not_step_out_of_its_goal():
    device = classic("E16")
    assert buzzes(device, "E16", "F15")
    assert not buzzes(device, "E16", "D15")


def test_a_chain_may_pass_outside_the_goal_but_not_stop_there():
    device = classic("B12", "C12 D13")
    assert not buzzes(device, "B12", "D12")
    assert buzzes(device, "D12")
    assert buzzes(device, "E")
    assert device.lcd.text == "B12D12"
    device.press("D14")
    assert device.turn == "B"


def test_a_chain_that_runs_out_outside_the_goal_starts_over():
    device = classic("B12", "C12")
    assert buzzes(device, "B12", "D12")
    assert (device.turn, device.lcd.text) == ("W", "HALMA 2x19")


def test_a_goal_full_of_ones_own_stones_wins():
    device = classic(GOAL - {"B12"} | {"B11"})
    device.press("B11", "B12")
    assert (device.result, device.lcd.text) == ("W", "1:0")


def test_a_rival_at_home_blocks_unless_the_option_is_on():
    device = classic(GOAL - {"B12", "A16"} | {"B11"}, "A16")
    device.press("B11", "B12")
    assert device.result is None
    choose(device, "Anti-block", "On")
    assert device.result == "W"


def test_the_option_needs_one_own_stone_in_the_goal():
    device = humans(game="classic2")
    choose(device, "Anti-block", "On")
    assert device.result is None


def test_a_side_with_no_legal_move_passes():
    sealed = GOAL - {"A16"} | {"P1"}
    device = classic(sealed, f"A16 {WALL} A1", turn="B")
    device.press("A1", "B1")
    assert device.turn == "B"
    assert "pass" in device.save_record()
    device.press("DOWN")
    assert follow_prompt(device) == ["B1", "A1"]


def test_when_nobody_can_move_nothing_hangs():
    black = CLASSIC.goals[Side.BLACK] - {"P1"} | {"A16"}
    device = classic(GOAL - {"A16"} | {"P1"}, black, humans=0)
    device.wait()
    assert all(buzzes(device, key) for key in ("SWAP", "HINT", "LEGAL"))
    choose(device, "Resign")
    assert device.result == "B"


def test_with_more_sides_the_winners_colour_is_shown():
    rules = VARIANTS["star3"]
    stones = {square: side for side in rules.sides[:2] for square in rules.homes[side]}
    stones |= dict.fromkeys(rules.goals[Side.GREEN], Side.GREEN)
    device = humans(
        game="star3", position=rules.notation.format_position(with_stones(stones, Side.WHITE))
    )
    assert (device.result, device.lcd.text) == ("G", "GREEN")


@pytest.mark.parametrize("name", [name for name in VARIANTS if name != "halma"])
def test_prompts_hints_and_take_backs_work_on_every_board(name):
    with Handheld(game=name, humans=0, level=1, seed=2) as device:
        start = device.position
        device.wait()
        route = device.view.scene.route
        assert device.lcd.text == route[0] + route[1]
        device.press(*route, "DOWN")
        assert (follow_prompt(device), device.position) == (list(reversed(route)), start)
        device.press("HINT")
        device.wait()
        assert device.move(device.view.scene.route[0], device.view.scene.route[-1])


def test_bad_input_names_its_cause():
    with pytest.raises(MalformedError, match="A1 is not a square on the board of star2"):
        humans("A1", game="star2")
    with pytest.raises(MalformedError, match="8 ranks, but classic2 has 16"):
        Handheld(game="classic2", position=START)
    with pytest.raises(MalformedError, match="star3 has 3 sides"):
        Handheld(game="star3", humans=4)

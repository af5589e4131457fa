import pytest

from emulator import MalformedError
from firmware_sim.machine.events import MoveWithdrawn
from tests.support import (
    CHAIN_CAN_GO_ON,
    EIGHT_JUMPS,
    START,
    WHITE_WINS_IN_ONE,
    Handheld,
    buzzes,
    humans,
)

EIGHT_JUMP_CHAIN = ("F6", "D8", "D6", "B4", "B6", "D4", "F2", "D2", "F4")


def test_a_fresh_device_shows_the_games_name():
    device = Handheld()
    assert (device.lcd.text, device.lcd.blinking, device.position) == ("HALMA", "", START)


def test_a_jump_that_cannot_go_on_is_complete():
    device = humans("g1")
    assert (device.lcd.text, device.position) == ("G1", START)
    device.press("e3")
    assert device.lcd.text == "G1E3"
    assert device.position == "BBBB4/BBB5/BB6/B7/7W/4W1WW/5WWW/4WW1W b 1"


@pytest.mark.parametrize("closing", ["E3", "E", "ENTER"])
def test_a_chain_that_could_go_on_needs_closing(closing):
    device = humans(*CHAIN_CAN_GO_ON)
    assert device.turn == "W"
    assert not buzzes(device, closing)
    assert (device.turn, device.lcd.text) == ("B", "G1E3")


def test_a_wrong_press_keeps_the_chain():
    device = humans(*CHAIN_CAN_GO_ON)
    assert buzzes(device, "G1")
    assert device.lcd.text == "G1E3"
    assert not buzzes(device, "C1")
    assert (device.turn, device.lcd.text) == ("B", "E3C1")


@pytest.mark.parametrize("wrong", ["A1", "H1", "G1", "A8"])
def test_a_wrong_press_before_any_jump_starts_over(wrong):
    device = humans("E1")
    assert buzzes(device, wrong)
    assert device.lcd.text == "HALMA"
    assert buzzes(device, "D2")


@pytest.mark.parametrize("presses", [("E1", "E1"), ("E1", "ESC")])
def test_cancelling_is_quiet(presses):
    device = humans()
    assert not buzzes(device, *presses)
    assert (device.lcd.text, device.position) == ("HALMA", START)


def test_esc_cancels_a_chain():
    device = humans(*CHAIN_CAN_GO_ON, "ESC")
    assert (device.lcd.text, device.view.scene.pieces["G1"].side) == ("A8C6", "W")


def test_a_step_cannot_follow_a_jump():
    assert buzzes(humans(*CHAIN_CAN_GO_ON), "E4")


def test_one_needless_closing_press_is_forgiven():
    device = humans("G1", "E3")
    assert not buzzes(device, "E3")
    assert buzzes(device, "E3")


def test_it_is_forgiven_even_after_the_computer_has_decided():
    device = humans("G1", "E3", humans=1)
    device.wait()
    prompt = device.lcd.text
    assert not buzzes(device, "E3")
    assert device.lcd.text == prompt


def test_refilling_ones_own_home_loses():
    device = humans("E1", "D1")
    assert device.result is None
    device.press("A5", "A4", "D1", "E1")
    assert (device.result, device.lcd.text, device.take_beeps()[-1]) == ("B", "0:1", "end")


def test_a_home_full_of_both_colours_loses():
    device = humans("B5", "A5", position=WHITE_WINS_IN_ONE)
    assert (device.result, device.lcd.text) == ("W", "1:0")


def test_a_chain_ends_by_itself_after_eight_jumps():
    device = humans(*EIGHT_JUMP_CHAIN[:-1], position=EIGHT_JUMPS)
    assert device.turn == "W"
    device.press("F4")
    assert device.turn == "B"
    assert buzzes(device, "H2")


def test_no_square_twice():
    assert buzzes(humans("F6", "D8", "D6", position=EIGHT_JUMPS), "D8")


@pytest.mark.parametrize("begun", [(), ("G1",), ("H4",), ("G1", "E3")])
def test_move_makes_all_the_presses_from_any_state_of_entry(begun):
    device = humans(*CHAIN_CAN_GO_ON[:4], *begun)
    assert device.move("g1", "c1")
    assert device.position == humans(*CHAIN_CAN_GO_ON, "C1").position


def test_move_closes_a_chain_and_continues_one():
    stopped, continued = humans(*CHAIN_CAN_GO_ON[:4]), humans(*CHAIN_CAN_GO_ON)
    assert stopped.move("G1", "E3")
    assert continued.move("E3", "C1")
    assert stopped.turn == continued.turn == "B"


@pytest.mark.parametrize(("origin", "target"), [("G1", "A1"), ("A8", "C6"), ("D4", "E1")])
def test_an_impossible_move_buzzes_and_leaves_nothing_begun(origin, target):
    device = humans()
    assert not device.move(origin, target)
    assert (device.lcd.text, device.take_beeps()[-1]) == ("HALMA", "error")


def test_a_move_from_where_a_chain_has_just_ended_is_no_closing_press():
    assert not humans("G1", "E3").move("E3", "D4")


def test_an_unknown_name_presses_nothing():
    device = humans()
    with pytest.raises(MalformedError, match="I1 is not a square"):
        device.press("G1", "I1")
    assert device.lcd.text == "HALMA"


def test_legal_steps_through_all_moves_and_wraps():
    device, shown = humans(), []
    for _ in range(25):
        device.press("LEGAL")
        shown.append(device.lcd.text)
    assert (len(set(shown)), shown[-1]) == (24, shown[0])


def test_legal_keeps_to_the_pressed_stone():
    device, shown = humans("F1"), set()
    for _ in range(6):
        device.press("LEGAL")
        shown.add(device.lcd.text)
    assert shown == {"F1D1", "F1E2", "F1F3"}
    assert not buzzes(device, "E2")
    assert device.turn == "B"


def test_only_a_players_last_move_can_be_withdrawn_and_that_silently():
    device = humans(*CHAIN_CAN_GO_ON, "E3")
    for _ in range(2):
        device.rearrange(MoveWithdrawn())
        assert (device.position, device.take_beeps()) == (humans(*CHAIN_CAN_GO_ON).position, [])

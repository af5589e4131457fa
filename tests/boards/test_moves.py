"""From stones to presses in Halma, on every board that senses pieces."""

import pytest

from emulator.boards.drivers import LineProtocol
from emulator.boards.tracker.tracker import QUIET_TIME
from tests.boards.rig import STEP, Rig, seated
from tests.support import Handheld

OPENING = ["e1-d2", "a8-c6"]
EIGHT_JUMPS = "6WB/3BBW2/5W2/BBW5/8/1B2W1B1/1W2B3/WW1WBBW1 w 11"


def open_the_chain(rig):
    """After this, g1 can jump to e3 and on to c1."""
    rig.carry("E1 D2")
    rig.carry("A8 C6")
    rig.run(QUIET_TIME)
    assert rig.moves == OPENING


def test_a_step_and_a_jump_that_cannot_go_on_end_by_themselves(rig):
    rig.carry("G1 E3")
    rig.carry("A5 A4")
    assert rig.moves == ["g1-e3", "a5-a4"]


def test_a_move_is_entered_when_it_has_settled_and_no_sooner():
    rig = Rig("reed").run()
    rig.carry("E1 D2", LineProtocol.settling_time - STEP)
    assert rig.moves == []
    assert rig.run(3 * STEP).moves == ["e1-d2"]


def test_a_lifted_stone_is_shown_and_putting_it_back_is_no_move(rig):
    rig.lift("G1")
    assert rig.device.lcd.text == "G1"
    rig.place("G1", 5)
    assert (rig.moves, rig.device.lcd.text) == ([], "HALMA")


@pytest.mark.parametrize("kind", ["chesslink", "certabo", "reed"])
def test_bounce_presses_nothing(rig):
    for _ in range(10):
        rig.lift("E1", STEP)
        rig.place("E1", 0.55)
    assert rig.run(5).device.take_beeps() == []


@pytest.mark.parametrize("kind", ["reed"])
def test_a_flickering_sensor_does_not_hold_up_a_move(rig):
    rig.carry("E1 D2", 0)
    for _ in range(10):
        rig.lift("H4", STEP)
        rig.place("H4", STEP)
    assert rig.moves == ["e1-d2"]


def test_a_slid_stone_counts_only_where_it_stops(rig):
    rig.carry("E1 D1 D2", 0.25)
    assert rig.run().moves == ["e1-d2"]
    assert rig.device.take_beeps() == ["key", "key"]


def test_a_stone_seen_on_both_squares_has_not_moved_yet(rig):
    rig.board.pieces["D2"] = rig.board.pieces["E1"]
    assert rig.run().moves == []
    del rig.board.pieces["E1"]
    assert rig.run().moves == ["e1-d2"]


@pytest.mark.parametrize("way", ["G1 E3 C1", "G1 C1"])
def test_a_chain_is_made_hop_by_hop_or_straight(rig, way):
    open_the_chain(rig)
    rig.carry(way)
    assert rig.moves == [*OPENING, "g1-e3-c1"]


def test_the_longest_chain_hop_by_hop(kind):
    chain = "F6 D8 D6 B4 B6 D4 F2 D2 F4"
    rig = seated(kind, "halma", EIGHT_JUMPS)
    rig.carry(chain)
    assert rig.moves == [chain.lower().replace(" ", "-")]


def test_a_chain_that_could_go_on_ends_after_the_quiet_time(rig):
    open_the_chain(rig)
    rig.carry("G1 E3", QUIET_TIME - 0.2)
    assert (rig.moves, rig.device.lcd.text) == (OPENING, "G1E3")
    assert rig.run(1).moves == [*OPENING, "g1-e3"]


@pytest.fixture
def mid_chain(kind):
    rig = seated(kind, "halma", quiet_time=60)
    rig.carry("E1 D2")
    rig.carry("A8 C6")
    rig.device.press("E")
    rig.carry("G1 E3", 10)
    assert (rig.moves, rig.wrong) == (OPENING, set())
    return rig


def test_e_ends_a_chain_and_the_stone_may_still_travel_on(mid_chain):
    mid_chain.device.press("E")
    assert mid_chain.run().moves == [*OPENING, "g1-e3"]
    mid_chain.carry("E3 C1")
    assert mid_chain.moves == [*OPENING, "g1-e3-c1"]


@pytest.mark.parametrize("kind", ["chesslink", "certabo", "reed"])
def test_lift_and_replace_ends_a_chain_but_bounce_does_not(mid_chain):
    mid_chain.lift("E3", STEP)
    mid_chain.place("E3")
    assert mid_chain.moves == OPENING
    mid_chain.lift("E3", 0.7)
    mid_chain.place("E3")
    assert mid_chain.moves == [*OPENING, "g1-e3"]


def test_the_other_players_move_ends_a_chain(mid_chain):
    mid_chain.carry("A5 A4")
    assert mid_chain.moves == [*OPENING, "g1-e3", "a5-a4"]


def test_a_chain_is_given_up_by_putting_the_stone_back(mid_chain):
    mid_chain.carry("E3 G1")
    mid_chain.carry("H4 H5")
    assert mid_chain.moves == [*OPENING, "h4-h5"]


def test_esc_gives_up_a_chain_and_asks_for_the_stone_back(mid_chain):
    mid_chain.device.press("ESC")
    assert (mid_chain.run().moves, mid_chain.wrong) == (OPENING, {"E3", "G1"})


def test_a_key_on_the_board_needs_no_wait_for_the_stones_to_settle():
    rig = Rig("reed").run()
    open_the_chain(rig)
    rig.carry("G1 E3", STEP)
    rig.receive(b"KEY E\n")
    assert rig.moves == [*OPENING, "g1-e3"]


def test_a_slow_slide_amends_the_move(solo):
    solo.carry("E1 D1")
    solo.prompt()
    solo.carry("D1 D2")
    assert solo.moves == ["e1-d2"]
    assert solo.prompt()


def test_no_amendment_once_the_reply_is_touched(solo):
    solo.carry("E1 D1")
    solo.lift(solo.prompt()[0])
    solo.carry("D1 D2")
    assert solo.moves == ["e1-d1"]


def test_the_prompt_follows_the_stone(solo):
    solo.carry("G1 E3")
    origin, target, *_ = solo.prompt()
    solo.lift(origin)
    assert solo.device.lcd.blinking == target
    solo.place(origin)
    assert solo.device.lcd.blinking == origin


@pytest.mark.parametrize("way", ["C1 E3 G1", "C1 G1"])
def test_a_prompted_chain_is_made_hop_by_hop_or_straight(rig, way):
    open_the_chain(rig)
    rig.carry("G1 C1")
    rig.device.press("DOWN")
    rig.carry(way)
    assert (rig.run(5).moves, rig.wrong) == (OPENING, set())


def test_a_reply_right_behind_the_computers_move_is_not_lost(solo):
    solo.carry("G1 E3")
    route = solo.prompt()
    solo.carry(f"{route[0]} {route[-1]}", 0.1)
    solo.carry("E1 D1")
    assert solo.moves == ["g1-e3", "-".join(route).lower(), "e1-d1"]


def test_without_colours_a_reply_may_land_where_the_prompted_stone_stood():
    rig = Rig("reed", Handheld(position="BBBB4/BBB5/BB6/8/3BW3/6WW/5WWW/4WWWW b 5", humans=2))
    rig.arrange(rig.device.view.position.pieces)
    rig.run().carry("D4 D5")
    rig.device.press("DOWN")
    rig.carry("D5 D4")
    rig.device.press("UP")
    rig.carry("E4 D5")  # The wrong stone, though it leaves the same squares occupied.
    assert rig.moves == []
    rig.carry("D5 E4")
    rig.carry("D4 D5", 0.2)
    rig.carry("E4 D4")
    assert rig.moves == ["d4-d5", "e4-d4"]


def test_a_hint_stays_on_show_while_its_stone_is_lifted(solo):
    solo.device.press("HINT")
    route = solo.prompt()
    solo.lift(route[0])
    assert solo.device.view.scene.route == route

"""A board turned round, and the tags by which a Certabo board knows its stones."""

from dataclasses import replace

import pytest

from emulator import Handheld
from emulator.boards.grid import START
from emulator.boards.simulators.simulator import Stone
from emulator.view import Trouble
from tests.boards.rig import Rig


def assert_plays_and_lights(rig, kind):
    rig.run(4).carry("G1 E3")
    assert rig.moves == ["g1-e3"]
    rig.device.press("DOWN")
    assert rig.run().device.lcd.text == "E3G1"
    assert rig.lights == (set() if kind == "dgt" else {"E3", "G1"})


@pytest.mark.parametrize("kind", ["dgt", "chesslink"])
def test_colours_tell_that_a_board_is_turned(kind):
    assert_plays_and_lights(Rig(kind, lies_turned=True), kind)


def test_every_board_can_be_told(kind):
    assert_plays_and_lights(Rig(kind, lies_turned=True, turned=True), kind)


def test_what_it_is_told_beats_the_colours():
    assert Rig("dgt", lies_turned=True, turned=False).run(3).wrong == START.keys()


def test_a_board_may_be_turned_in_mid_game():
    rig = Rig("chesslink").run()
    rig.carry("G1 E3")
    rig.lies_turned = True
    rig.arrange(rig.device.view.position.pieces)
    rig.run().carry("A5 A4")
    assert rig.moves == ["g1-e3", "a5-a4"]


def test_a_turned_board_that_is_nearly_set_up_has_the_right_square_named():
    rig = Rig("chesslink", lies_turned=True)
    rig.lift("F2", 3)
    assert rig.wrong == rig.lights == {"F2"}


def test_tags_are_learnt_only_from_full_homes():
    rig = Rig("certabo")
    rig.lift("E1", 2)
    assert (rig.trouble, rig.device.preferences.board_tags) == (Trouble.NEEDS_START_POSITION, {})
    rig.place("E1", 2)
    assert rig.trouble is None
    assert sorted(rig.device.preferences.board_tags.values()) == ["B"] * 10 + ["W"] * 10


def with_tags(**options):
    return Handheld(state=Rig("certabo", **options).run(2).device.save_state())


def test_known_tags_tell_that_a_board_is_turned():
    assert_plays_and_lights(Rig("certabo", with_tags(), lies_turned=True), "certabo")


def test_another_set_of_stones_is_learnt():
    rig = Rig("certabo", with_tags())
    rig.board.stones = {at: Stone(it.side, it.number + 50) for at, it in rig.board.stones.items()}
    assert_plays_and_lights(rig, "certabo")


def test_the_override_corrects_tags_learnt_the_wrong_way_round():
    rig = Rig("certabo", with_tags(lies_turned=True), lies_turned=True, turned=True)
    assert_plays_and_lights(rig, "certabo")


def test_tags_of_no_colour_in_the_memory_are_learnt_again():
    device = Handheld(humans=2)
    device.preferences = replace(device.preferences, board_tags={"030054fc01": "mauve"})
    assert_plays_and_lights(Rig("certabo", device), "certabo")

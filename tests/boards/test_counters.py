"""The games that a chess set cannot hold, with counters on a board that senses presence."""

import pytest

from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.machine.events import Trouble
from tests.boards.rig import Rig, seated
from tests.support import Handheld

QUIET = 2.0


@pytest.fixture(params=["reed", "sentio"])
def kind(request):
    return request.param


def drop(rig, *squares, seconds=1.2):
    for square in squares:
        rig.put(square, Piece(Side.WHITE))
        rig.run(seconds)
    return rig


def test_reversi_needs_no_disc_to_be_flipped(sit):
    assert drop(sit("reversi"), "D3", "C5", "F6").moves == ["d3", "c5", "f6"]


def test_flipping_the_last_disc_is_neither_a_take_back_nor_another_move(sit):
    rig = drop(sit("reversi"), "D3", "C5", "F6", "D2")
    assert rig.moves == ["d3", "c5", "f6", "d2"]
    rig = drop(sit("reversi", humans=1), "D3", seconds=0)
    rig.computer.script += ["c3", "e3"]
    drop(rig.run(), "C3", "C4")
    # The computer's e3 flips d3, and the hand begins with that.
    rig.handle("-d3 +d3", 0.9)
    assert drop(rig, "E3").moves == ["d3", "c3", "c4", "e3"]


def test_a_disc_that_stays_off_takes_its_move_back(sit):
    rig = drop(sit("reversi"), "D3", "C3", "C4")
    assert rig.handle("-c4", QUIET + 1).moves == ["d3", "c3"]


def test_the_computers_disc_and_the_reply_may_come_at_once(sit):
    rig = sit("reversi", humans=1)
    rig.computer.script.append("c5")
    drop(rig, "D3").prompt()
    assert drop(drop(rig, "C5", seconds=0), "F6").moves == ["d3", "c5", "f6"]


def test_four_in_a_row_is_won_and_begun_again_with_spare_counters_beside_it(sit):
    rig = drop(sit("four"), "H8", "D1", "E1", "D2", "E2", "D3", "E3", "D4")
    assert rig.device.result == "W"
    rig.arrange({})
    assert (rig.run().moves, rig.device.result) == ([], None)


def test_a_counter_in_mid_air_is_a_wrong_square(sit):
    assert drop(sit("four"), "D2").run(2).wrong == {"D2"}


def test_four_in_a_row_on_a_turned_board_lights_the_right_square():
    rig = seated("reed", "four", humans=1, lies_turned=True, turned=True)
    rig.computer.script.append("c1")
    assert (drop(rig, "A1").moves, rig.run().lights) == (["a1"], {"C1"})


def test_nim_stones_that_are_taken_one_by_one_are_one_move(sit):
    rig = sit("nim", "1/3/5/7 w 1")
    assert rig.handle("-d7 -d6 -d5", 1.0).run(QUIET).moves == ["d5"]
    assert rig.handle("-b3").run(QUIET).moves == ["d5", "b3"]


def test_the_computers_stones_are_taken_from_the_same_pile_at_any_pace(sit):
    rig = sit("nim", "1/3/5/7 w 1", humans=1)
    rig.computer.script.append("d4")
    rig.handle("-d7").run(QUIET).prompt()
    assert (rig.handle("-d6 -d5 -d4", QUIET).moves, rig.troubles) == (["d7", "d4"], [])


@pytest.mark.parametrize(("kind", "game"), [("dgt", "reversi"), ("reed", "star2")])
def test_a_game_that_a_board_cannot_hold_is_refused_and_lights_nothing(kind, game):
    rig = Rig(kind, Handheld(game=game, humans=2)).run()
    assert (rig.troubles, rig.lights) == ([Trouble.GAME_UNFIT], set())

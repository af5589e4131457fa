"""When the stones differ from the game, or the keys get ahead of them."""

import random

import pytest

from emulator.boards.squares import SQUARES
from emulator.boards.tracker.tracker import PATIENCE, PATIENCE_IN_MID_MOVE
from firmware_sim.machine.events import Trouble
from firmware_sim.machine.scene import Situation
from tests.boards.rig import Rig
from tests.support import Handheld, choose

A_PAUSE = PATIENCE + 1


def test_an_illegal_move_is_named_after_a_pause_and_may_be_corrected(rig, kind):
    rig.carry("E1 C4")
    assert rig.wrong == set()
    assert rig.run(A_PAUSE).device.lcd.text == "? C4 E1"
    assert rig.lights == (set() if kind == "dgt" else {"C4", "E1"})
    rig.carry("C4 D2", 2)
    assert (rig.moves, rig.wrong, rig.lights) == (["e1-d2"], set(), set())


@pytest.mark.parametrize("square", ["B7", "G2"])
def test_a_knocked_over_stone_is_missed(rig, square):
    rig.lift(square, PATIENCE_IN_MID_MOVE - 0.5)
    assert rig.wrong == set()
    assert rig.run(1.5).wrong == {square}
    rig.place(square)
    assert rig.device.lcd.text == "HALMA"


def test_a_move_out_of_turn_is_no_move(rig):
    rig.carry("A5 A4", A_PAUSE)
    assert (rig.moves, rig.wrong) == ([], {"A4", "A5"})


def test_the_computers_move_made_wrongly_is_named(solo):
    solo.carry("G1 E3")
    route = solo.prompt()
    solo.carry(f"{route[0]} A1", A_PAUSE)
    assert solo.wrong == {route[0], "A1"}
    solo.carry(f"A1 {route[-1]}")
    assert (len(solo.moves), solo.wrong) == (2, set())


def test_a_stone_misplaced_while_setting_up_is_no_move(kind):
    rig = Rig(kind, Handheld(state=Rig(kind).run(2).device.save_state()))
    rig.carry("E1 D1", 0)
    rig.board.power_on()
    assert (rig.run(A_PAUSE).moves, rig.wrong) == ([], {"D1", "E1"})
    rig.carry("D1 E1 D2")
    assert rig.moves == ["e1-d2"]


def test_a_resumed_game_asks_for_its_stones(rig, kind):
    rig.carry("G1 E3")
    resumed = Rig(kind, Handheld(state=rig.device.save_state())).run(A_PAUSE)
    assert resumed.wrong == {"G1", "E3"}
    resumed.carry("G1 E3")
    resumed.carry("A5 A4")
    assert resumed.moves == ["g1-e3", "a5-a4"]


def test_stones_that_lag_behind_take_backs_do_not_replay_them(rig):
    rig.carry("G1 E3")
    rig.carry("A5 A4")
    rig.device.press("DOWN", "E", "DOWN", "E")
    assert rig.run(A_PAUSE).wrong == {"A4", "A5", "E3", "G1"}
    rig.carry("A4 A5")
    assert (rig.moves, rig.wrong) == ([], {"E3", "G1"})
    rig.carry("E3 G1")
    rig.carry("E1 D2")
    assert rig.moves == ["e1-d2"]


def test_a_stone_put_back_before_the_take_back_completes_it(rig):
    rig.carry("G1 E3")
    rig.carry("E3 G1", 0)
    rig.device.press("DOWN")
    assert (rig.run().moves, rig.wrong) == ([], set())


def test_e_may_complete_the_prompt_before_the_stones(solo):
    solo.carry("G1 E3")
    route = solo.prompt()
    solo.run().device.press("E")
    assert solo.run(A_PAUSE).wrong == {route[0], route[-1]}
    solo.carry(f"{route[0]} {route[-1]}", 0)
    solo.carry("E1 D1")
    assert solo.moves[2:] == ["e1-d1"]


def test_stones_that_lag_behind_the_mouse_do_not_move_back(solo):
    solo.device.move("E1", "D1")
    route = solo.prompt()
    solo.carry(f"{route[0]} {route[-1]}", A_PAUSE)
    assert solo.moves == ["e1-d1"]
    solo.carry("E1 D1")
    assert (len(solo.moves), solo.wrong) == (2, set())


def test_a_move_half_entered_with_the_mouse_is_left_alone(rig):
    rig.device.press("G1", "START")
    rig.run().device.press("START")
    assert rig.run(5).device.lcd.text == "G1"


def test_a_move_made_during_the_menu_counts_when_it_closes(rig):
    rig.device.press("START")
    rig.carry("G1 E3", A_PAUSE)
    assert (rig.moves, rig.lights) == ([], set())
    rig.device.press("START")
    assert rig.run(0.1).moves == ["g1-e3"]


def test_a_new_game_does_not_take_the_old_stones_for_a_move(rig):
    rig.carry("G1 E3")
    rig.device.press("START", "E", "E")
    assert (rig.run(A_PAUSE).moves, rig.wrong) == ([], {"E3", "G1"})


def test_a_finished_game_lets_the_board_be_cleared(rig):
    for move in ("E1 D1", "A5 A4", "D1 E1"):
        rig.carry(move)
    rig.board.pieces.clear()
    assert rig.run(5).device.lcd.text == "0:1"


def test_set_up_copies_the_stones(rig):
    choose(rig.device, "Set-up")
    rig.carry("H1 D4")
    rig.lift("A8")
    rig.place("E5", A_PAUSE)
    assert (rig.device.view.scene.situation, rig.wrong) == (Situation.SET_UP, set())
    rig.device.press("UP", "E")
    rig.carry("D4 D5")
    assert rig.device.position == "1BBB4/BBB5/BB6/B2WB3/7W/6WW/5WWW/4WWW1 b 2"


def test_a_cancelled_set_up_leaves_no_move_behind(rig):
    choose(rig.device, "Set-up")
    rig.carry("E1 D1")
    rig.device.press("ESC", "E")
    assert (rig.run(A_PAUSE).moves, rig.wrong) == ([], {"D1", "E1"})


def fumble(rig, chance):
    """Do anything with a stone, a key or the mouse that does not wake the computer."""
    view, stones = rig.device.view, sorted(rig.board.pieces)
    paths = [move.path for move in view.moves] or [view.scene.route or ("D4", "E4")]
    match chance.randrange(8):
        case 0:
            rig.device.press(chance.choice(["DOWN", "UP", "E", "ESC", "LEGAL", *stones[:3]]))
        case 1:
            rig.device.move(*chance.choice(paths)[:2])
        case 2:
            rig.arrange(view.scene.pieces)
        case 3:
            square = chance.choice(stones)
            rig.lift(square, chance.random())
            rig.place(square, 0)
        case number:
            origin, target = chance.choice(stones), chance.choice(SQUARES)
            if number > 4:
                origin, *landings = chance.choice(paths)
                target = chance.choice(landings)
            if origin in stones and target not in stones:
                rig.carry(f"{origin} {target}", 0)


@pytest.mark.parametrize("kind", ["dgt", "reed"])
@pytest.mark.parametrize("seed", range(2))
def test_after_any_fumbling_the_device_agrees_with_the_stones_or_names_squares(rig, seed):
    chance = random.Random(seed)
    for _ in range(6):
        for _ in range(8):
            fumble(rig, chance)
            rig.run(0.6 * chance.random())
        view = rig.run(PATIENCE_IN_MID_MOVE + 0.5).device.view
        agrees = rig.board.pieces.keys() in (view.scene.pieces.keys(), view.position.pieces.keys())
        assert agrees or rig.wrong or view.outcome
        rig.device.take_beeps()
        rig.arrange(view.position.pieces)
        assert rig.run().wrong == set()


@pytest.mark.parametrize("kind", ["dgt", "chesslink"])
def test_stones_on_each_others_squares_are_wrong(rig):
    start = rig.device.view.position.pieces
    rig.arrange({**start, "A8": start["H1"], "H1": start["A8"]})
    assert rig.run(A_PAUSE).wrong == {"A8", "H1"}


def test_a_game_that_does_not_fit_is_refused_until_halma_is_back(rig):
    rig.device.press("START", "E", "DOWN", "E")
    rig.lift("E1")
    assert rig.trouble is Trouble.GAME_UNFIT
    rig.place("E1")
    rig.device.press("START", "E", "UP", "E")
    rig.run().carry("G1 E3")
    assert (rig.moves, rig.trouble) == (["g1-e3"], None)

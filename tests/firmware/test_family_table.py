"""Seats, taking back a whole turn, and playing on for the places."""

import pytest

from emulator import IllegalMoveError
from emulator.app.captions import caption
from firmware_sim.core.board import Side
from firmware_sim.games import rules_named
from firmware_sim.machine.settings import Plan
from tests.support import Handheld, buzzes, choose, humans


def white_is_about_to_be_home():
    rules = rules_named("star3")
    start = rules.start()
    others = {at: stone for at, stone in start.pieces.items() if stone.side is not Side.WHITE}
    squares = rules.goals[Side.WHITE] - {"E14"} | {"E13"}
    pieces = others | dict.fromkeys(squares, start.pieces["M1"])
    return humans(game="star3", position=f"{rules.notation.format_pieces(pieces)} w 40")


def test_the_others_play_on_and_the_result_and_the_record_stay():
    device = white_is_about_to_be_home()
    device.play("e13e14")
    record = device.save_record()
    assert caption(device.view).endswith("START, ▲ to For places, and E play on for the places.")
    choose(device, "For places")
    assert caption(device.view).startswith("Place 1: White.")
    assert (device.turn, set(device.board.values())) == ("Y", {"Y", "G"})
    device.play(device.legal_moves[0])
    device = Handheld(state=device.save_state())
    assert (device.turn, device.result, device.save_record()) == ("G", "W", record)
    choose(device, "Resign")
    assert device.view.places == {"W": 1, "Y": 2, "G": 3}
    assert (device.result, device.view.can_play_for_places) == ("W", False)


def test_whoever_resigns_comes_last():
    device = humans(game="star4")
    first = device.turn
    choose(device, "Resign")
    result = device.result
    device.choose("places")
    second = device.turn
    choose(device, "Resign")
    device.choose("places")
    device = Handheld(state=device.save_state())
    assert (device.view.places, device.result) == ({first: 4, second: 3}, result)
    choose(device, "Players", "Players 4")
    choose(device, "Set-up")
    assert device.view.refusal


def test_the_computer_plays_on_for_its_places():
    device = white_is_about_to_be_home()
    choose(device, "Players", "Players 1")
    device.play("e13e14")
    device.choose("places")
    for side in "YGY":
        device.wait()
        assert device.turn == side
        device.press("E")
    assert len(device.moves) == 3


def test_a_plan_seats_people_anywhere():
    device = humans()
    device.begin(Plan(rules_named("star3"), frozenset("GW"), level=2))
    view = Handheld(state=device.save_state()).view
    assert (view.game, view.human_sides, view.settings.level) == ("star3", ("W", "G"), 2)


def lone_player_after_a_reply():
    device = humans("G1", "E3", "B7", "C6")
    choose(device, "Players", "Players 1")
    assert device.moves == ["g1e3", "b7c6"]
    return device


def test_a_turn_is_undone_with_its_replies():
    device = lone_player_after_a_reply()
    device.undo_turn()
    assert (device.moves, device.turn) == ([], "W")
    with pytest.raises(IllegalMoveError):
        device.undo_turn()


def test_after_one_take_back_the_caption_says_whose_turn_it_is():
    device = lone_player_after_a_reply()
    device.undo()
    assert buzzes(device, "E3")
    assert caption(device.view).startswith("That piece is yours, but it is Black's turn.")
    assert caption(device.view).endswith("If you move for Black, you change sides.")
    device.play("b7c6")
    assert caption(device.view).startswith("You now play Black.")


@pytest.mark.parametrize("players", [0, 2])
def test_a_change_of_sides_is_no_news_once_the_players_are_others(players):
    device = lone_player_after_a_reply()
    device.undo()
    device.play("b7c6")
    choose(device, "Players", f"Players {players}")
    assert not device.view.has_changed_sides
    assert "You now play" not in caption(device.view)

"""A board turned round, and the tags by which a Certabo board knows its pieces."""

from dataclasses import replace

import pytest

from firmware_sim.machine.events import Trouble
from tests.boards.rig import HELD_GAMES, HOMES, SPARE_QUEENS, Rig, seated
from tests.support import Handheld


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
    assert Rig("dgt", lies_turned=True, turned=False).run(3).wrong == HOMES.keys()


def test_a_board_may_be_turned_in_mid_game():
    rig = Rig("chesslink").run()
    rig.carry("G1 E3")
    rig.turn_round()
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
    rig.board.pieces = {
        at: it._replace(number=it.number + 50) for at, it in rig.board.pieces.items()
    }
    assert_plays_and_lights(rig, "certabo")
    assert len(rig.device.preferences.board_tags) == 40


def test_the_override_corrects_tags_learnt_the_wrong_way_round():
    rig = Rig("certabo", with_tags(lies_turned=True), lies_turned=True, turned=True)
    assert_plays_and_lights(rig, "certabo")


def test_tags_of_no_colour_in_the_memory_are_learnt_again():
    device = Handheld(humans=2)
    device.preferences = replace(device.preferences, board_tags={"030054fc01": "mauve"})
    assert_plays_and_lights(Rig("certabo", device), "certabo")


@pytest.mark.parametrize("kind", ["dgt", "chesslink", "certabo"])
def test_the_next_game_may_be_set_up_the_other_way_round(sit):
    rig = sit("chess", "7k/8/6K1/8/8/8/8/R7 w - - 0 1").handle("a1a8")
    rig.turn_round()
    rig.arrange(rig.device.view.start_pieces)
    assert rig.run().handle("e2e4").moves == ["e2-e4"]


def learning(game="chess", state=None, **options):
    return Rig("certabo", Handheld(game=game, humans=2, seed=1, state=state), **options)


def kinds_learnt(rig):
    return "".join(sorted(name[1:] for name in rig.device.preferences.board_tags.values()))


@pytest.mark.parametrize("queens", [(), ("D3",), ("D6",), ("D3", "D6")])
def test_a_chess_set_is_learnt_with_whichever_spare_queens_it_has(queens):
    rig = learning().run(2)
    for square in queens:
        rig.put(square, SPARE_QUEENS[square])
    assert rig.run(5).wrong == set(queens)
    assert kinds_learnt(rig) == f"BBBBKKNNNN{'P' * 16}{'Q' * (2 + len(queens))}RRRR"
    rig.arrange(rig.device.view.start_pieces)
    assert rig.run().handle("e2e4").moves == ["e2-e4"]


def test_tags_that_the_release_learnt_in_halma_get_their_kinds_and_keep_them():
    rig = learning(state=with_tags().save_state(), lies_turned=True).run(3)
    assert rig.handle("g1f3").moves == ["g1-f3"]
    learnt = rig.device.preferences.board_tags
    back = learning("halma", rig.device.save_state())
    back.box = [man for man in back.box if man.number != 16]
    assert back.run(3).handle("g1e3").moves == ["g1-e3"]
    assert learnt.items() <= back.device.preferences.board_tags.items()


def test_a_known_set_that_is_set_up_wrongly_teaches_nothing_without_both_spare_queens():
    rig = seated("certabo")
    start, learnt = rig.device.view.start_pieces, rig.device.preferences.board_tags
    rig.arrange({**start, "D1": start["E1"], "E1": start["D1"]})
    assert (rig.run(4).wrong, rig.device.preferences.board_tags) == ({"D1", "E1"}, learnt)
    rig.arrange({**rig.pieces, **SPARE_QUEENS})
    assert rig.run(4).wrong == SPARE_QUEENS.keys()


def test_the_spare_queens_tell_that_a_new_set_lies_turned():
    rig = learning(lies_turned=True)
    rig.arrange({**rig.pieces, **SPARE_QUEENS})
    rig.run(3).arrange(rig.device.view.start_pieces)
    assert rig.run().handle("e2e4").moves == ["e2-e4"]


@pytest.mark.parametrize("game", HELD_GAMES)
def test_a_new_set_is_learnt_in_any_game(game):
    rig = learning(game).run(3)
    move = rig.device.view.moves[0]
    rig.arrange(rig.rules.play(rig.device.view.position, move).pieces)
    assert (rig.run(3).moves, rig.troubles) == ([str(move)], [])

"""What a bot uses."""

import pytest

from emulator import Handheld, IllegalMoveError, MalformedError
from firmware_sim.games import NAMES
from tests.support import WHITE_WINS_IN_ONE, humans

PROMOTION = "r3k3/1P6/8/8/8/8/8/4K2R w K - 0 1"


@pytest.mark.parametrize("name", NAMES)
def test_each_legal_move_can_be_played_and_undone(name):
    device = humans(game=name)
    for _ in range(2):
        before, board, played = device.position, device.board, device.moves
        for move in device.legal_moves[::3]:
            device.play(move)
            assert (device.moves, device.board != board) == ([*played, move], True)
            device.undo()
            assert (device.position, device.board, device.moves) == (before, board, played)
        device.play(device.legal_moves[0])
    assert "error" not in device.take_beeps()


def test_special_moves_even_over_a_move_that_has_been_begun():
    device = humans("H1", game="chess", position=PROMOTION)
    for move in ("b7a8n", "e8d8", "e1g1"):
        device.play(move)
    assert device.board == {"a8": "N", "d8": "k", "g1": "K", "f1": "R"}


def test_a_chain_that_could_go_on_is_closed():
    device = humans("e1d2 a8-c6")
    device.play("g1e3")
    assert (device.turn, device.moves) == ("B", ["e1d2", "a8c6", "g1e3"])


@pytest.mark.parametrize(
    ("presses", "move", "reason"),
    [
        ("ESC", "h1g2", "a rook moves straight"),
        ("ESC", "b7b8", "it could be b8=Q"),
        ("ESC", "a8a1", "not yours"),
        ("START", "h1h2", "the menu is open"),
        ("h1h2", "a8a1", "the computer's turn"),
    ],
)
def test_a_refusal_gives_the_reason_and_changes_nothing(presses, move, reason):
    with humans(presses, game="chess", position=PROMOTION, humans=1) as device:
        state = device.save_state()
        with pytest.raises(IllegalMoveError, match=reason):
            device.play(move)
        assert device.save_state() == state


def test_undo_while_the_computer_thinks_or_prompts_and_with_nothing_to_undo():
    with Handheld(level=1, seed=1) as device:
        for prompted in (False, True):
            device.play("g1e3")
            if prompted:
                device.wait()
                device.press(device.lcd.blinking)
            device.undo()
            assert (device.moves, device.lcd.blinking) == ([], "")
        with pytest.raises(IllegalMoveError, match="no move to take back"):
            device.undo()


def test_hint_and_evaluate_leave_the_device_alone():
    device = humans(position=WHITE_WINS_IN_ONE)
    state = device.save_state()
    assert (device.hint(), device.evaluate(), device.save_state()) == ("b5a5", 29_999, state)
    device.play("b5a5")
    assert (device.legal_moves, device.evaluate()) == ([], -30_000)
    with pytest.raises(IllegalMoveError, match="over"):
        device.hint()


@pytest.mark.parametrize("word", ["", "g1 oops", "g1z9"])
def test_one_bad_word_and_nothing_is_pressed(word):
    device = humans()
    with pytest.raises(MalformedError):
        device.press("E1", word)
    assert device.lcd.text == "HALMA"

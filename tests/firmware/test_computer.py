import pytest

from firmware_sim.core.position import Move
from firmware_sim.machine.events import MoveFound
from tests.support import START, WHITE_WINS_IN_ONE, Handheld, buzzes, choose, follow_prompt, humans

CHAIN = ("A8", "C8", "E6")


def thinking(**options):
    return humans("G1", "E3", humans=1, **options)


def prompting_a_chain():
    """The engine's answer is handed in by the test, so that it is a known chain."""
    device = humans("G3", "F4", "C8", "D7")
    choose(device, "Players", "Players 1")
    device.press("E1", "D2")
    device._send([MoveFound(device._firmware.session.searches, Move(CHAIN), decided=True)])
    return device


def whole_game(**options):
    with Handheld(humans=0, level=1, **options) as device:
        for _ in range(200):
            device.wait()
            device.press("E")
        assert device.result
        return device.save_record()


def test_the_move_enters_only_in_tick_or_wait():
    device = thinking(level=1)
    device._worker.wait()
    assert (device.lcd.blinking, device.view.scene.hourglass) == ("", True)
    device.tick(0)
    assert device.lcd.blinking == device.lcd.text[:2]
    assert device.take_beeps() == ["ready"]


def test_a_chain_is_prompted_hop_by_hop():
    device, seen = prompting_a_chain(), []
    before = device.position
    for square in CHAIN:
        assert device.position == before
        seen.append((device.lcd.text, device.lcd.blinking))
        assert buzzes(device, "H8")
        assert (device.lcd.text, device.lcd.blinking) == seen[-1]
        device.press(square)
    assert seen == [("A8C8", "A8"), ("A8C8", "C8"), ("C8E6", "E6")]
    assert (device.turn, device.lcd.text, device.lcd.blinking) == ("W", "C8E6", "")


@pytest.mark.parametrize("begun", [0, 1, 2])
def test_e_makes_the_remaining_presses(begun):
    device = prompting_a_chain()
    device.press(*CHAIN[:begun], "E")
    assert (device.turn, device.view.scene.pieces["E6"].side) == ("W", "B")


def test_move_follows_a_prompt_to_its_end():
    device = prompting_a_chain()
    assert not device.move("B8", "D6")
    assert device.move("A8", "E6")
    assert device.turn == "W"


def test_keys_during_a_prompt():
    device = prompting_a_chain()
    assert buzzes(device, "SWAP")
    device.press("A8")
    assert buzzes(device, "DOWN")
    assert buzzes(device, "SWAP")
    device.press("ESC", "DOWN")
    assert (device.lcd.text, device.lcd.blinking) == ("D2E1", "D2")


def test_keys_during_a_search():
    with thinking(level=10) as device:
        assert buzzes(device, "A8")
        assert not buzzes(device, "E")
        assert device.view.scene.hourglass
        device.press("DOWN")
        device.wait()
        assert follow_prompt(device) == ["E3", "G1"]
        assert (device.position, device.lcd.text) == (START, "HALMA")


def test_swap_during_a_search_stops_it_and_it_still_moves():
    with thinking(level=10) as device:
        device.press("SWAP")
        assert device._worker._job.stop.is_set()
        assert len(follow_prompt(device)) >= 2
        assert device.turn == "W"


def test_a_superseded_result_is_dropped():
    device = thinking(level=1)
    old = device._firmware.session.searches
    device.press("DOWN", "E", "E1", "D1")
    device._send([MoveFound(old, Move(("A8", "C6")), decided=True)])
    assert device.view.scene.hourglass


def test_after_swap_a_lone_human_plays_the_next_side():
    device = humans("SWAP", humans=1)
    follow_prompt(device)
    assert (device.turn, device.view.scene.hourglass) == ("B", False)
    device.move("A5", "A4")
    assert device.view.scene.hourglass


def test_with_two_humans_swap_makes_just_one_move():
    device = humans("SWAP")
    follow_prompt(device)
    device.move("A5", "A4")
    assert (device.turn, device.view.scene.hourglass) == ("W", False)


def test_after_a_take_back_the_computer_waits():
    device = prompting_a_chain()
    device.press("E")
    played = device.position
    device.press("DOWN")
    assert device.position == played
    assert follow_prompt(device) == list(reversed(CHAIN))
    assert (device.turn, device.view.scene.hourglass) == ("B", False)
    device.press("UP")
    assert follow_prompt(device) == list(CHAIN)
    assert device.position == played
    assert buzzes(device, "UP")


def test_a_new_move_forgets_what_could_be_replayed():
    device = humans("G1", "E3", "DOWN", "E", "E1", "D1", "DOWN", "E", "UP")
    assert device.lcd.text == "E1D1"


def test_there_is_nothing_to_take_back_at_the_start():
    assert buzzes(humans(), "DOWN")


def test_keys_after_the_game():
    device = humans("B5", "A5", position=WHITE_WINS_IN_ONE)
    assert [buzzes(device, press) for press in ("A1", "E", "SWAP")] == [True, False, True]
    device.press("DOWN", "E")
    assert (device.result, device.position) == (None, WHITE_WINS_IN_ONE)


def test_a_hint_finds_the_win_and_plays_nothing():
    device = humans("HINT", position=WHITE_WINS_IN_ONE, level=1)
    device.wait()
    assert (device.lcd.text, device.position) == ("B5A5", WHITE_WINS_IN_ONE)


def test_a_seed_repeats_a_game_and_without_one_games_vary():
    assert whole_game(seed=5) == whole_game(seed=5) != whole_game(seed=6)
    assert whole_game() != whole_game()


def test_without_a_seed_new_games_vary_too():
    device, openings = Handheld(humans=0, level=1), set()
    for _ in range(4):
        device.press("START", "E", "E")
        for _ in range(10):
            device.wait()
            device.press("E")
        openings.add(device.position)
    assert len(openings) > 1

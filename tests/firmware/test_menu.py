import pytest

from tests.support import (
    CHAIN_CAN_GO_ON,
    START,
    buzzes,
    choose,
    follow_prompt,
    humans,
)


def listed(device):
    texts = []
    while device.lcd.text not in texts:
        texts.append(device.lcd.text)
        device.press("DOWN")
    return texts


@pytest.mark.parametrize(("language", "entry"), [("de", "N. Spiel"), ("en", "New Game")])
def test_the_manuals_way_to_a_new_game(language, entry):
    device = humans("G1", "E3", language=language)
    choose(device, entry, "HALMA")
    assert (device.position, device.lcd.text) == (START, "HALMA")


def test_lists_wrap_and_esc_goes_one_level_up():
    device = humans("START", "UP")
    assert device.lcd.text == "Lessons"
    device.press("DOWN", "DOWN", "E")
    assert device.lcd.text == "Level 3"
    device.press("DOWN", "ESC")
    assert (device.lcd.text, device.view.settings.level) == ("Level", 3)
    device.press("ESC")
    assert device.lcd.text == "HALMA"


def test_a_held_arrow_repeats_in_the_menu_but_not_in_play():
    device = humans("START", "DOWN", "E")
    device.hold("DOWN")
    device.tick(449)
    assert device.lcd.text == "Level 4"
    device.tick(301)
    device.release("DOWN")
    device.tick(5000)
    assert device.lcd.text == "Level 7"
    device.press("START")
    device.hold("DOWN")
    device.take_beeps()
    device.tick(5000)
    assert device.take_beeps() == []


def test_leaving_the_menu_returns_to_a_half_entered_move():
    device = humans(*CHAIN_CAN_GO_ON, "START")
    assert buzzes(device, "C1")
    device.press("START", "C1")
    assert (device.turn, device.lcd.text) == ("B", "E3C1")


def test_a_decision_waits_behind_the_menu():
    plain, interrupted = humans("G1", "E3", humans=1), humans("G1", "E3", "START", humans=1)
    plain.wait()
    interrupted.wait()
    assert interrupted.lcd.text == "New Game"
    interrupted.press("START")
    assert (interrupted.lcd.text, interrupted.lcd.blinking) == (plain.lcd.text, plain.lcd.blinking)


def test_the_level_reaches_the_engine():
    device = humans(humans=1)
    choose(device, "Level", "Level 2")
    device.press("G1", "E3")
    assert device._worker._job.search.level == 2


def test_players_take_effect_at_once():
    device = humans(humans=1)
    choose(device, "Players", "Players 0")
    assert device.view.scene.hourglass
    choose(device, "Players", "Players 2")
    assert not buzzes(device, "G1", "E3", "A8", "C6")


def test_sound_off_silences_everything():
    device = humans()
    choose(device, "Sound", "Sound off")
    device.take_beeps()
    device.press("A1", "G1", "E3")
    assert device.take_beeps() == []


def test_contrast_is_tried_before_it_is_chosen():
    device = humans()
    choose(device, "Contrast")
    device.press("DOWN")
    assert (device.view.scene.contrast, device.view.settings.contrast) == (7, 6)
    device.press("E")
    assert (device.view.scene.contrast, device.view.settings.contrast) == (None, 7)


def test_language():
    device = humans()
    choose(device, "Language", "Deutsch")
    device.press("START")
    assert device.lcd.text == "N. Spiel"


def test_a_lone_human_resigns_even_while_the_computer_thinks():
    device = humans("G1", "E3", humans=1)
    choose(device, "Resign")
    assert (device.result, device.lcd.text) == ("B", "0:1")
    device.press("DOWN", "E")
    assert (device.result, device.position) == (None, START)


def test_a_resignation_before_any_move_can_be_taken_back():
    device = humans()
    choose(device, "Resign")
    device.press("DOWN")
    assert device.result is None


def test_four_keys_reach_what_the_others_do():
    device = humans("G1")
    choose(device, "Legal moves")
    assert device.lcd.text == "G1E3"
    choose(device, "Cancel move")
    assert device.lcd.text == "HALMA"
    choose(device, "Hint")
    device.wait()
    assert device.move(device.lcd.text[:2], device.lcd.text[2:])
    choose(device, "Swap")
    assert follow_prompt(device)
    choose(device, "Level", "Back")
    assert device.lcd.text == "Level"

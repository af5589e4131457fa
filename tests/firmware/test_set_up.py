from firmware_sim.games.halma.variants import HALMA
from tests.support import START, WHITE_WINS_IN_ONE, buzzes, choose, humans, scroll_to


def setting_up(*presses, **options):
    device = humans(**options)
    choose(device, "Set-up")
    device.press(*presses)
    return device


def confirm(device, command):
    scroll_to(device, command)
    device.press("E")


def test_a_whole_position_from_an_empty_board():
    device = setting_up()
    confirm(device, "Clear ?")
    assert device.view.scene.pieces == {}
    stones = HALMA.notation.parse_position(WHITE_WINS_IN_ONE).pieces
    for colour in "WB":
        for square in (square for square, stone in stones.items() if stone.side == colour):
            device.press(square, "E")
        device.press("SWAP")
    assert device.position == START
    confirm(device, "Ready ?")
    assert device.position.split()[:2] == WHITE_WINS_IN_ONE.split()[:2]
    device.press("B5", "A5")
    assert device.result == "W"


def test_the_small_board_follows():
    device = setting_up()
    before = device.lcd.dots[:70]
    device.press("D4", "E")
    assert device.lcd.dots[:70] != before
    device.press("D4", "ESC")
    assert device.lcd.dots[:70] == before


def test_the_last_colour_moves_and_an_untouched_home_has_not_lost():
    device = setting_up("G1", "ESC", "E3", "E", "SWAP", humans=1)
    confirm(device, "Ready ?")
    assert (device.position, device.result) == (humans("G1", "E3").position, None)
    assert device.view.scene.hourglass


def test_a_wrong_number_of_stones_is_refused_and_nothing_is_lost():
    device = setting_up("D4", "E")
    assert buzzes(device, "UP", "E")
    assert device.lcd.text == "???"
    device.press("H4", "ESC")
    confirm(device, "Ready ?")
    assert device.view.position.pieces["D4"].side == "W"


def test_a_decided_position_is_refused():
    device = setting_up("B5", "ESC", "A5", "E", position=WHITE_WINS_IN_ONE)
    confirm(device, "Ready ?")
    assert (device.lcd.text, device.position) == ("???", WHITE_WINS_IN_ONE)


def test_cancelling_keeps_the_game_and_its_history():
    device = humans("G1", "E3")
    choose(device, "Set-up")
    confirm(device, "Clear ?")
    confirm(device, "Cancel ?")
    device.press("DOWN", "E")
    assert device.position == START


def test_four_keys_are_enough():
    device = setting_up("G1", "ESC", "E3", "E", "A5")
    confirm(device, "Remove ?")
    confirm(device, "Colour ?")
    device.press("A4", "E", "START", "START")
    confirm(device, "Ready ?")
    assert device.position == "BBBB4/BBB5/BB6/8/B6W/4W1WW/5WWW/4WW1W b 2"


def test_a_stone_of_any_colour_can_be_carried():
    device = setting_up()
    assert device.move("A8", "D4")
    scene = device.view.scene
    assert (scene.pieces["D4"].side, "A8" in scene.pieces, scene.turn) == ("B", False, "W")

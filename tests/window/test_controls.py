from types import SimpleNamespace

import pygame
import pytest

from emulator.window import palette, render
from emulator.window.commands import Switch
from firmware_sim.machine.events import Key
from tests.support import CHAIN_CAN_GO_ON, EIGHT_JUMPS, START, choose, humans
from tests.window.player import Player

pytestmark = pytest.mark.usefixtures("dummy_screen")


def test_clicks_are_presses_and_the_caption_follows():
    player = Player(humans())
    player.click("A8")
    assert player.state.buzzing
    assert player.caption.startswith("The stone on A8 is not yours.")
    player.click(*CHAIN_CAN_GO_ON)
    assert player.caption == "Press E3 again to stop here, or jump on to C1."
    player.click("E3")
    assert player.device.turn == "B"


@pytest.mark.parametrize("picked_first", [False, True])
def test_a_drag_enters_a_whole_chain(picked_first):
    player = Player(humans(position=EIGHT_JUMPS))
    player.click(*["F6"] * picked_first)
    player.drag("F6", "F4")
    assert (player.device.turn, player.device.view.scene.pieces["F4"].side) == ("B", "W")
    assert (player.state.drag, player.state.motion.slides) == (None, ())


def test_a_drag_to_a_square_out_of_reach_puts_the_stone_back():
    player = Player(humans())
    player.drag("G1", "A1")
    assert player.device.view.scene.pieces == humans().view.scene.pieces
    assert player.caption.startswith("Neither a step nor a jump leads to A1.")


def test_a_turned_board_is_pressed_where_it_is_drawn():
    player = Player(humans())
    where_b8_was = player.spot("B8")
    choose(player.device, "Turn board", "Turned")
    player.send(pygame.MOUSEBUTTONDOWN, pos=where_b8_was, button=1)
    assert player.device.lcd.text == "G1"


def test_a_key_goes_down_repeats_while_held_and_comes_up():
    player = Player(humans("START", "DOWN", "E"))
    player.send(pygame.MOUSEBUTTONDOWN, pos=player.spot(Key.DOWN), button=1)
    player.idle(700)
    assert (player.state.key_down, player.device.lcd.text) == (Key.DOWN, "Level 6")
    player.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    player.idle(1000)
    assert (player.state.key_down, player.device.lcd.text) == (None, "Level 6")


def test_typed_squares_are_pressed_at_their_last_digit():
    player = Player(humans())
    player.type("e")
    assert (player.state.typed, player.device.take_beeps()) == ("E", [])
    player.type("1-D2z9")
    assert (player.device.lcd.text, player.state.message) == (
        "E1D2",
        "Z9 is not a square on this board.",
    )


def test_where_a_digit_could_follow_a_space_ends_the_square():
    player = Player(humans(game="classic2"))
    player.type("a1")
    assert player.device.view.last_press is None
    player.type("6a2")
    assert player.device.view.last_press == "A2"
    player.type("a1 ")
    assert player.device.view.last_press == "A1"


def test_take_back_and_replay_press_themselves():
    player = Player(humans(*CHAIN_CAN_GO_ON, "C1"))
    end = player.device.position
    player.key(pygame.K_DOWN, pygame.K_DOWN, pygame.K_DOWN)
    player.idle(1000)
    assert player.device.position == START
    player.key(pygame.K_UP, pygame.K_UP, pygame.K_UP)
    player.idle(1000)
    assert player.device.position == end


def test_with_a_board_attached_they_do_not():
    board = SimpleNamespace(senses_pieces=True, service=lambda: None)
    player = Player(humans("G1", "E3"), board)
    player.key(pygame.K_DOWN)
    player.idle(2000)
    assert player.caption == "Taking back: E3–G1. Move E3 to G1."


def test_the_computers_presses_are_automatic_only_on_request():
    player = Player(humans("G1", "E3", humans=1))
    player.device.wait()
    player.idle(2000)
    route = player.device.view.scene.route
    assert player.device.lcd.blinking == route[0]
    player.click(Switch.AUTOMATIC_PRESSES)
    player.idle(400)
    assert player.device.lcd.blinking == route[1]
    player.idle(4000)
    assert player.device.turn == "W"


def test_help_swallows_the_key_that_closes_it():
    player = Player(humans())
    player.key(pygame.K_F1)
    assert player.state.help_open
    player.key(pygame.K_F2)
    assert (player.state.help_open, player.device.lcd.text) == (False, "HALMA")


def test_nothing_is_drawn_while_nothing_changes():
    player = Player(humans())
    assert not player.window.step(10_000)
    player.device.press("G1", "E3", "DOWN", "START")
    assert player.window.step(0)


def test_a_blink_looks_the_same_as_a_whole_new_picture():
    player = Player(humans("LEGAL"))
    player.key(pygame.K_F8)
    screen = pygame.display.get_surface()
    before = pygame.image.tobytes(screen, "RGB")
    player.idle(500)
    fresh = pygame.image.tobytes(render(player.device, screen.get_size()), "RGB")
    assert before != pygame.image.tobytes(screen, "RGB") == fresh


def test_a_dropped_file_opens_or_says_why_not(tmp_path):
    player, path = Player(humans()), tmp_path / "game.pgn"
    path.write_text("e1-d2 a8-a1")
    player.send(pygame.DROPFILE, file=str(path))
    assert "line 1: 'a8-a1'" in player.state.message
    player.send(pygame.DROPFILE, file=str(tmp_path))
    assert (player.state.message[:11], player.device.position) == ("Cannot open", START)
    path.write_text('[White "\0\U0001f600"]\n1. e1-d2 *\n1. g1-e3 *', "utf-8")
    player.send(pygame.DROPFILE, file=str(path))
    player.key(pygame.K_DOWN, pygame.K_RETURN)
    assert player.device.lcd.text == "G1E3"


def test_a_saved_game_is_opened_with_the_keyboard():
    player = Player(humans("G1", "E3"))
    player.key(pygame.K_s, mod=pygame.KMOD_LCTRL)
    player.key(pygame.K_F2, pygame.K_RETURN)
    player.type("e ")
    assert player.device.lcd.text == "HALMA"
    player.key(pygame.K_o, mod=pygame.KMOD_LCTRL)
    player.key(pygame.K_RETURN)
    assert player.device.lcd.text == "G1E3"


def test_dragging_another_stone_drops_the_one_in_hand():
    player = Player(humans("G1"))
    player.drag("F1", "D1")
    assert (player.device.lcd.text, "error" in player.device.take_beeps()) == ("F1D1", False)


def test_a_late_swap_does_not_give_away_ones_side():
    player = Player(humans("G1", "E3", humans=1))
    player.device.wait()
    player.key(pygame.K_F7)
    player.idle(400)
    player.key(pygame.K_F3)
    assert (player.state.buzzing, player.device.view.human_sides) == (True, ("W",))


def test_saving_twice_overwrites_nothing(tmp_path):
    player = Player(humans("G1", "E3"))
    player.key(pygame.K_s, pygame.K_s, mod=pygame.KMOD_LCTRL)
    assert [path.read_text() for path in tmp_path.iterdir()] == [player.device.save_record()] * 2


@pytest.mark.parametrize("letter", ["ы", "σ"])
def test_shortcuts_work_without_latin_letters(tmp_path, letter):
    Player(humans("G1", "E3")).key(ord(letter), mod=pygame.KMOD_LCTRL, scancode=pygame.KSCAN_S)
    assert len(list(tmp_path.glob("*.pgn"))) == 1


def test_the_caption_is_red_only_while_the_buzz_lasts():
    player = Player(humans())

    def is_red():
        caption = pygame.display.get_surface().subsurface(
            player.window.picture.layout.rect(60, 613, 1000, 46)
        )
        return pygame.mask.from_threshold(caption, palette.ALARM, (20, 20, 20)).count() > 0

    player.click("A8")
    assert is_red()
    player.idle(1000)
    assert (is_red(), player.caption[:9]) == (False, "The stone")

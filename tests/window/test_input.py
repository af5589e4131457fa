"""Buttons, sheets and text fields, by mouse, finger and keyboard."""

from random import Random

import pygame
import pytest
from pygame import K_DOWN, K_ESCAPE, K_F1, K_LEFT, K_RETURN, K_RIGHT, K_TAB, KMOD_CTRL, KMOD_SHIFT

from emulator.app.actions import Command, GoToPly
from emulator.app.screen import Emphasis, ListedMove, TextField
from emulator.window.panel.moves import MoveTable
from emulator.window.widgets.canvas import Canvas, WidgetState
from firmware_sim.core.board import Side
from tests.support import humans
from tests.window.player import Player
from tests.window.scenes import SCENES

pytestmark = pytest.mark.usefixtures("dummy_screen")


def field_text(player):
    return next(each for each in player.screen.sheet.blocks if isinstance(each, TextField)).text


def test_in_play_tab_is_start_and_shift_tab_goes_to_the_buttons():
    player = Player(humans())
    player.key(K_TAB)
    assert (player.device.lcd.text, player.focused) == ("New Game", None)
    player.key(K_ESCAPE)
    player.key(K_TAB, mod=KMOD_SHIFT)
    assert player.focused == "Help"
    player.key(K_LEFT)
    assert player.focused == "Settings"
    player.key(K_ESCAPE)
    assert (player.focused, player.device.view.in_menu) == (None, False)


def test_on_a_sheet_tab_moves_the_focus_and_space_or_enter_presses():
    player = Player(humans())
    player.click(Command.SETTINGS)
    player.move_focus_to("Sound", K_TAB)
    player.type(" ")
    assert (player.device.view.settings.sound, player.focused) == (False, "Sound")
    player.move_focus_to("Mark squares", K_DOWN)
    player.key(K_RETURN)
    assert not player.device.preferences.marks
    player.key(K_ESCAPE)
    assert (player.screen.sheet, player.device.view.in_menu) == (None, False)


def test_the_focus_stays_on_its_button_when_others_come_and_go():
    player = SCENES["chess"]("en")
    player.key(pygame.K_HOME)
    player.move_focus_to("Next move", K_TAB, mod=KMOD_SHIFT)
    player.key(K_RETURN, K_RETURN)
    assert (player.focused, player.screen.board.last_path) == ("Next move", ("E7", "E6"))


def test_left_and_right_choose_the_game_and_f1_returns_to_the_start_sheet():
    player = Player(humans())
    player.key(pygame.K_n, mod=KMOD_CTRL)
    player.key(K_RIGHT, K_RIGHT, K_F1)
    assert player.screen.sheet.title == "How to play: Checkers"
    player.key(K_ESCAPE, K_RETURN)
    assert (player.screen.sheet, player.screen.title) == (None, "Checkers")


def test_a_name_is_typed_and_corrected():
    player = Player(humans(humans=1))
    player.click(Command.NEW_GAME)
    player.type("Ana ")
    player.key(pygame.K_BACKSPACE, K_LEFT)
    player.type("nñ")
    player.key(pygame.K_HOME, pygame.K_DELETE)
    assert field_text(player) == "nnña"
    player.key(K_RETURN)
    assert player.screen.panel.players[0].name == "nnña"


def test_a_held_key_repeats_only_where_that_is_harmless():
    player = SCENES["chess"]("en")
    for code in (K_LEFT,) * 3 + (pygame.K_F6,) * 2 + (pygame.K_F2,) * 2:
        player.send(pygame.KEYDOWN, key=code, mod=0, scancode=0)
        if code == K_LEFT:
            current = next(each for each in player.screen.panel.moves if each.is_current)
    assert current.action == GoToPly(20)
    assert (player.device.preferences.marks, player.device.view.in_menu) == (False, True)


def test_a_finger_scrolls_a_sheet_without_pressing_what_it_began_on():
    player = SCENES["settings"]("en")
    player.prefer(text_percent=150)
    player.resize((800, 480))
    assert not player.control("100%").visible
    x, y = player.point("Mark squares")
    player.drag((x, y), (x, y - 900), touch=True)
    assert player.device.preferences.marks
    player.click("100%", touch=True)
    assert player.device.preferences.text_percent == 100


def test_a_button_that_is_left_before_it_is_let_go_does_nothing():
    player = Player(humans())
    player.drag(Command.NEW_GAME, "D4")
    assert (player.screen.sheet, player.device.take_beeps()) == (None, [])


def test_a_click_beside_a_sheet_closes_it_and_presses_nothing():
    player = Player(humans())
    player.click(Command.SETTINGS, "A1")
    assert (player.screen.sheet, player.device.take_beeps()) == (None, [])


def test_the_wheel_steps_through_the_game_and_the_list_follows():
    player = SCENES["chess"]("en")
    player.prefer(large_board=True)
    player.resize((800, 480))
    for _ in range(20):
        player.send(pygame.MOUSEWHEEL, y=1)
    assert player.control(GoToPly(3)).label == "Nf3"
    player.click(GoToPly(2))
    assert "G1" in player.screen.board.pieces


def test_a_dropped_file_opens(tmp_path):
    (tmp_path / "game.pgn").write_text("1. e4 e5 *")
    player = Player(humans())
    player.send(pygame.DROPFILE, file=str(tmp_path / "game.pgn"))
    player.wait_until(lambda: player.device.moves == ["e2e4", "e7e5"])


def test_down_goes_from_the_search_field_into_the_list(tmp_path):
    for name, move in (("a", "e4"), ("b", "d4")):
        (tmp_path / f"{name}.pgn").write_text(f'[White "Player {name}"] 1. {move} e6 *')
    player = Player(humans())
    player.key(pygame.K_o, mod=KMOD_CTRL)
    player.wait_until(lambda: not player.application.is_busy)
    player.key(K_DOWN, K_DOWN)
    move = "e2e4" if "Player a" in player.focused else "d2d4"
    player.key(K_RETURN)
    player.wait_until(lambda: player.device.moves[:1] == [move])


def test_variations_run_on_under_their_move_and_each_begins_a_row():
    def move(number, side, text, depth=0, starts=False):
        return ListedMove(number, side, text, GoToPly(text), False, Emphasis.NONE, depth, starts)

    white, black = sides = Side.WHITE, Side.BLACK
    moves = (
        move(1, white, "e4"),
        *(move(1, white, "d4", 1, True), move(1, black, "d5", 1), move(1, white, "c4", 1, True)),
        move(1, black, "e5"),
    )
    canvas = Canvas(pygame.Surface((240, 200)), 16, WidgetState())
    MoveTable(moves, sides).draw(canvas, canvas.surface.get_rect())
    at = {control.label: control.area for control in canvas.controls}
    assert at["e4"].y < at["d4"].y == at["d5"].y < at["c4"].y < at["e5"].y
    assert at["e5"].left >= at["e4"].right


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3))])
def test_any_events_in_any_order_leave_the_window_working(seed):
    chance = Random(seed)
    player = Player(humans(game=chance.choice(["chess", "star3", "four"])), (800, 480))
    player.flail(chance, 150)
    player.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    player.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=3)
    player.prefer(full_screen=False)
    player.resize((1364, 690))
    player.do(Command.CLOSE_SHEET, Command.CLOSE_SHEET, Command.DISMISS_MESSAGE)
    player.click(Command.SETTINGS)
    assert player.screen.sheet.name == "settings"
    player.application.close()

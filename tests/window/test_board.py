"""The board in the window: where its squares are, and how its pieces move."""

import pygame
import pytest

from emulator.app.actions import SeatAtBottom
from emulator.app.screen import Arrow, ArrowKind
from emulator.drawing import colours
from emulator.drawing.geometry import framed
from emulator.window import render
from emulator.window.layout import layout_for
from firmware_sim.games import rules_named
from firmware_sim.machine.events import Key, Notice, Trouble
from tests.support import WHITE_WINS_IN_ONE, choose, humans
from tests.window.player import Player

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
PROMOTION = "8/4P3/8/8/k7/8/7P/K7 w - - 0 1"

on_screen = pytest.mark.usefixtures("dummy_screen")


def chess(position=None):
    return Player(humans(game="chess", position=position))


def colour_on(device, square, size=(1120, 690)):
    recess = layout_for(size, has_panel=False, has_toolbar=False).case.board
    x, y = framed(device.view.board, tuple(recess)).centre(square)
    return tuple(render(device, size).get_at((int(x), int(y))))[:3]


@pytest.mark.parametrize("size", [(560, 345), (1120, 690), (700, 1400)])
def test_render_draws_the_stones_where_the_firmware_has_them(size):
    pygame.display.quit()
    device = humans("G1", "E3")
    white, empty, black = (sum(colour_on(device, square, size)) for square in ("E3", "D4", "A8"))
    assert white > 650 > empty > 250 > black
    assert not pygame.display.get_init()


def test_wrong_squares_of_the_previous_game_are_not_drawn_on_the_star():
    device = humans()
    device.notify(Notice(Trouble.WRONG_SQUARES, ("A1",)))
    choose(device, "New Game", "STAR 2")
    assert render(device).get_size() == (1120, 690)


@on_screen
def test_marks_can_be_switched_off():
    player = Player(humans("G1"))
    assert player.colour_at("E3") == colours.TARGET
    player.key(pygame.K_F6)
    assert player.colour_at("E3") == colours.DARK_WOOD


@pytest.mark.parametrize(
    ("game", "angle"), [("halma", 180), ("classic4", 90), ("star6", 0), ("star6", 60)]
)
def test_every_square_is_hit_where_it_is_drawn(game, angle):
    case = layout_for((1000, 700)).case
    geometry = framed(rules_named(game).board, tuple(case.board), angle)
    for square in geometry.board.points:
        assert case.board.contains(geometry.box(square))
        assert geometry.square_at(geometry.centre(square)) == square
    assert geometry.square_at(case.lcd.center) is None


@on_screen
@pytest.mark.parametrize("game", ["chess", "classic4", "star5"])
def test_any_side_sits_at_the_bottom_and_is_pressed_there(game):
    player = Player(humans(game=game))
    view = player.device.view

    def seat(side):
        points = [pygame.Vector2(player.point(at)) for at in view.position.squares_of(side)]
        return sum(points, pygame.Vector2()) / len(points)

    bottom = seat(view.rules.sides[0])
    for side in view.rules.sides[:0:-2]:
        player.click(SeatAtBottom(side))
        assert seat(side).distance_to(bottom) < 2
    square = view.position.squares_of(view.position.turn)[0]
    player.click(square)
    assert player.device.view.scene.path == (square,)


@on_screen
def test_a_dragged_piece_follows_the_pointer():
    player = Player(humans())
    player.send(pygame.MOUSEBUTTONDOWN, pos=player.point("G1"), button=1)
    player.send(pygame.MOUSEMOTION, pos=player.point("C5"))
    assert sum(player.colour_at("C5")) > 650
    player.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    assert (sum(player.colour_at("C5")) < 650, player.device.moves) == (True, [])


@on_screen
@pytest.mark.parametrize("target", ["C1", "A1"])
def test_a_dragged_king_brings_the_rook_sliding_after_it(target):
    player = chess(CASTLING)
    player.drag("E1", target)
    assert player.device.moves == ["e1c1"]
    assert ("A1", "D1") in player.frame.transients.motion.slides


@on_screen
def test_a_pawn_taken_en_passant_fades():
    player = chess(EN_PASSANT)
    player.drag("E5", "D6")
    motion = player.frame.transients.motion
    assert (player.device.moves, list(motion.captured), motion.slides) == (["e5d6"], ["D5"], ())


@on_screen
def test_a_click_picks_what_a_dragged_pawn_becomes():
    player = chess(PROMOTION)
    player.drag("E7", "E8")
    assert player.device.moves == []
    player.click(player.screen.board.promotions[-1].action)
    assert player.device.moves == ["e7e8n"]


@on_screen
def test_discs_turn_over_and_are_put_down():
    player = Player(humans(game="reversi"))
    player.click("D3")
    motion = player.frame.transients.motion
    assert (motion.dropped, list(motion.flipped)) == (("D3",), ["D4"])
    player.idle(400)
    assert player.frame.transients.motion is None


@on_screen
def test_a_key_is_seen_to_go_down_and_the_lamp_shows_a_buzz():
    player = Player(humans())
    player.click(Key.E, "D4")
    transients = player.frame.transients
    assert (transients.key_down, transients.is_buzzing) == (Key.E, True)
    player.idle(700)
    assert (player.frame.transients.key_down, player.frame.transients.is_buzzing) == (None, False)


@on_screen
def test_confetti_falls_once_for_a_win():
    player = Player(humans(position=WHITE_WINS_IN_ONE, humans=1))
    player.drag("B5", "A5")
    player.idle(1000)
    assert player.frame.transients.confetti_ms == 1000
    player.idle(2000)
    player.click(Key.START, Key.ESC)
    assert player.screen.banner
    assert player.frame.transients.confetti_ms is None


@on_screen
@pytest.mark.parametrize("how", [{"button": 3}, {"touch": True, "hold_ms": 700}])
def test_the_right_button_or_a_long_touch_draws_an_arrow(how):
    player = chess()
    player.drag("E2", "E4", **how)
    assert player.screen.board.arrows == (Arrow(("E2", "E4"), ArrowKind.DRAWN),)
    assert (player.colour_at("E3"), player.device.moves) == (colours.DRAWN, [])


@on_screen
def test_a_finger_drags_and_taps_however_slowly():
    player = chess()
    player.drag("E2", "E4", touch=True)
    player.click("E7", "E5", touch=True, hold_ms=900)
    assert (player.device.moves, player.screen.board.arrows) == (["e2e4", "e7e5"], ())

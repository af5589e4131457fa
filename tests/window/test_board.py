"""Moves by click and by drag, in games with more to them than a stone's path."""

import pygame
import pytest

from emulator.window import palette
from emulator.window.commands import Do, EndSetUp, SeatAtBottom, Switch
from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.games import LISTINGS
from firmware_sim.machine.modes.set_up import Command
from tests.support import EIGHT_JUMPS, choose, humans
from tests.window.player import Player

pytestmark = pytest.mark.usefixtures("dummy_screen")

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
PROMOTION = "8/4P3/8/8/k7/8/7P/K7 w - - 0 1"


def chess(position=None):
    return Player(humans(game="chess", position=position))


@pytest.mark.parametrize(
    ("position", "squares", "move"),
    [
        (CASTLING, "E1 G1 H1 F1", "e1g1"),
        (EN_PASSANT, "E5 D6 D5", "e5d6"),
        (PROMOTION, "E7 E8 E8", "e7e8q"),
    ],
)
def test_clicks_make_the_prompted_presses_too(position, squares, move):
    player, (*first, last) = chess(position), squares.split()
    player.click(*first)
    assert player.device.moves == []
    player.click(last)
    assert player.device.moves == [move]


def test_a_dragged_king_brings_the_rook_sliding_after_it():
    player = chess(CASTLING)
    player.drag("E1", "C1")
    assert (player.device.moves, player.state.motion.slides) == (["e1c1"], (("A1", "D1"),))


def test_a_pawn_taken_en_passant_fades():
    player = chess(EN_PASSANT)
    player.drag("E5", "D6")
    assert (player.device.moves, list(player.state.motion.taken)) == (["e5d6"], ["D5"])


@pytest.mark.parametrize("kind", "QRBN")
def test_a_click_picks_what_a_dragged_pawn_becomes(kind):
    player = chess(PROMOTION)
    player.drag("E7", "E8")
    assert player.device.moves == []
    player.click(Piece(Side.WHITE, kind))
    assert player.device.moves == [f"e7e8{kind.lower()}"]


def test_a_position_is_set_up_from_the_tray():
    player = chess()
    choose(player.device, "Set-up")
    player.click(Command.CLEAR, Piece(Side.BLACK, "K"), "H8", Piece(Side.WHITE, "R"), "A1", "B2")
    player.click("B2", Piece(Side.WHITE, "K"), "C3")
    player.drag("C3", "C4")
    player.click(EndSetUp(Side.BLACK))
    assert player.device.position == "7k/8/8/8/2K5/8/8/R7 b - - 0 1"


def test_with_the_marks_on_a_click_on_a_ring_makes_the_whole_chain():
    player = Player(humans(position=EIGHT_JUMPS))
    player.click("F6")
    ringed = min(player.device.view.targets - player.device.view.next_landings)
    player.click(ringed)
    assert player.device.view.last_move.target == ringed
    assert "error" not in player.device.take_beeps()


def test_with_the_marks_on_a_click_picks_up_another_piece():
    player = chess()
    player.click("E2", "G1", "F3")
    assert (player.device.moves, "error" in player.device.take_beeps()) == (["g1f3"], False)


@pytest.mark.parametrize(("position", "squares"), [(EIGHT_JUMPS, "F6 F4"), (None, "G1 F1")])
def test_with_the_marks_off_a_click_is_one_press(position, squares):
    player, twin = Player(humans(position=position)), humans(*squares.split(), position=position)
    player.click(Switch.MARKS, *squares.split())
    assert player.device.view.scene == twin.view.scene


@pytest.mark.parametrize("game", ["chess", "classic4", "star5"])
def test_any_side_sits_at_the_bottom_and_is_pressed_there(game):
    player = Player(humans(game=game))
    view = player.device.view

    def seat(side):
        spots = [pygame.Vector2(player.spot(at)) for at in view.position.squares_of(side)]
        return sum(spots, pygame.Vector2()) / len(spots)

    bottom = seat(view.rules.sides[0])
    for side in view.rules.sides[:0:-2]:
        player.click(SeatAtBottom(side))
        assert seat(side).distance_to(bottom) < 2
    square = view.position.squares_of(view.position.turn)[0]
    player.click(square)
    assert player.device.view.scene.path == (square,)


def test_discs_turn_over_and_are_put_down():
    player = Player(humans(game="reversi"))
    player.click("D3")
    assert (player.state.motion.put_down, list(player.state.motion.turned_over)) == (
        ("D3",),
        ["D4"],
    )
    player.idle(400)
    assert player.state.motion is None


@pytest.mark.parametrize("game", {each.folder: each.names[0] for each in LISTINGS}.values())
def test_every_games_help_has_its_diagrams(game):
    player = Player(humans(game=game, language="de"))
    player.click(Do.HELP)
    area = player.window.picture.layout.rect(76, 480, 505, 70)
    bare = pygame.mask.from_threshold(
        pygame.display.get_surface().subsurface(area), palette.PAPER, (9, 9, 9)
    )
    assert bare.count() < 0.7 * area.width * area.height

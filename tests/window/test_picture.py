from dataclasses import replace

import pygame
import pytest

from emulator.window import palette, render
from emulator.window.display import first_size
from emulator.window.layout import NATURAL_SIZE, SIZE_WITH_PANEL, Layout
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.machine.events import Notice, Trouble
from tests.support import choose, humans


def colour_on(device, square, size=NATURAL_SIZE):
    x, y = Layout(size).squares(device.view.board, turned=False).centre(square)
    return tuple(render(device, size).get_at((int(x), int(y))))[:3]


@pytest.mark.parametrize("size", [(560, 345), NATURAL_SIZE, (700, 1400)])
def test_stones_are_drawn_where_the_firmware_has_them(size):
    device = humans("G1", "E3")
    white, empty, black = (sum(colour_on(device, square, size)) for square in ("E3", "D4", "A8"))
    assert white > 650 > empty > 250 > black
    assert not pygame.display.get_init()


@pytest.mark.parametrize("game", ["halma", "classic4", "star6"])
@pytest.mark.parametrize("size", [(1, 1), (40, 300), (900, 7)])
def test_absurd_sizes_still_draw(game, size):
    assert render(humans("LEGAL", game=game), size).get_size() == size


def test_wrong_squares_of_the_previous_game_are_not_drawn_on_the_star():
    device = humans()
    device.notify(Notice(Trouble.WRONG_SQUARES, ("A1",)))
    choose(device, "New Game", "STAR 2")
    assert render(device).get_size() == NATURAL_SIZE


def test_marks_can_be_switched_off():
    device = humans("G1")
    assert colour_on(device, "E3") == palette.TARGET
    device.preferences = replace(device.preferences, marks=False)
    assert colour_on(device, "E3") == palette.DARK_SQUARE


@pytest.mark.parametrize("name", ["halma", "classic2", "star2"])
@pytest.mark.parametrize("turned", [False, True])
def test_every_square_is_hit_where_it_is_drawn(name, turned):
    layout = Layout((1000, 700))
    squares = layout.squares(VARIANTS[name].board, turned)
    for square in squares.board.points:
        assert layout.board.collidepoint(squares.centre(square))
        assert squares.at(squares.centre(square)) == square
    assert squares.at(layout.bezel.center) is None


@pytest.mark.parametrize(
    ("screen", "window"),
    [((1366, 768), (1364, 690)), ((1920, 1080), (1705, 862)), ((1024, 600), (1023, 518))],
)
def test_the_first_size_suits_the_screen(screen, window):
    assert first_size(screen, SIZE_WITH_PANEL) == window

"""Only what has changed is painted, and the result is the same as if everything had been."""

import re
from copy import deepcopy
from random import Random

import pygame
import pytest

from emulator.app.actions import Command
from emulator.window.painter import Painter
from firmware_sim.machine.events import Key
from tests.support import humans
from tests.window.player import Player
from tests.window.scenes import SCENES

pytestmark = pytest.mark.usefixtures("dummy_screen")


def pixels(surface):
    return surface.get_buffer().raw


@pytest.fixture
def partial_frames(monkeypatch):
    """Holds every picture to one that is painted whole, and lists those painted only in part."""
    paint, reference, shown, partial = Painter.paint, Painter(), {}, []

    def checked(painter, surface, *what):
        size, reference.state = surface.get_size(), deepcopy(painter.state)
        whole = paint(reference, pygame.Surface(size, 0, surface), *what)
        frame = paint(painter, surface, *what)
        on_screen = shown.setdefault(size, pygame.Surface(size, 0, surface))
        on_screen.blits([(surface, area, area) for area in frame.painted])
        is_same = pixels(on_screen) == pixels(whole.canvas.surface)
        assert is_same, frame.painted
        assert frame.canvas.controls == whole.canvas.controls
        assert painter.state == reference.state
        if surface.get_rect() not in frame.painted:
            partial.append(frame)
        return frame

    monkeypatch.setattr(Painter, "paint", checked)
    return partial


@pytest.mark.parametrize(
    ("scene", "size", "large_board", "rounds"),
    [
        ("chess", (1024, 600), False, 4),
        pytest.param("star", (800, 800), True, 10, marks=pytest.mark.slow),
        pytest.param("victory", (1364, 690), False, 10, marks=pytest.mark.slow),
        pytest.param("analysis", (800, 480), True, 10, marks=pytest.mark.slow),
    ],
)
def test_a_random_sitting_looks_as_if_painted_whole(scene, size, large_board, rounds, request):
    player, chance = SCENES[scene]("en"), Random(1)
    partial_frames = request.getfixturevalue("partial_frames")
    player.prefer(large_board=large_board)
    for _ in range(rounds):
        player.resize(size)
        player.do(Command.CLOSE_SHEET, Command.CLOSE_SHEET)
        player.click(chance.choice(list(Key)))
        if moves := player.device.legal_moves:
            origin, *_, target = re.findall(r"[A-Z]\d+", chance.choice(moves).upper())
            player.drag(origin, target)
        player.window.step(chance.choice([60, 500]))
        player.flail(chance, 4)
    player.application.close()
    assert len(partial_frames) > 2 * rounds


def test_blinking_and_a_clock_leave_the_board_and_the_toolbar_alone():
    player = Player(humans("E2", "E4", "DOWN", game="chess", clock="5"))
    layout = player.frame.layout
    for press in ((), ("E",)):
        player.device.press(*press)
        player.idle(900)
        assert player.window.step(1500)
        assert layout.case.lcd.collidelistall(player.frame.painted)
        for part in (layout.case.board, layout.caption, layout.toolbar):
            assert not part.collidelistall(player.frame.painted)


def test_an_idle_window_paints_nothing():
    player = Player(humans())
    assert not player.window.step(5000)

"""Every scene at every size: nothing is cut off, crowded, doubled, faint or out of reach."""

from collections import Counter
from itertools import combinations, product

import pygame
import pytest

from emulator.drawing.colours import contrast
from emulator.drawing.geometry import framed
from emulator.window import palette, render
from emulator.window.board.view import _diagram
from emulator.window.display import first_size
from emulator.window.layout import layout_for, text_size
from emulator.window.widgets.canvas import Role
from emulator.window.widgets.controls import Words
from firmware_sim.games import rules_named
from tests.support import humans
from tests.window.player import Player
from tests.window.scenes import SCENES

SIZES = (800, 480), (1366, 768), (768, 1280), (2560, 1440)
MORE_SIZES = (480, 800), (1024, 600), (1024, 768), (1280, 1024), (1920, 1080), (3840, 2160)


@pytest.fixture
def faults(monkeypatch):
    """What is wrong with any text that gets drawn."""
    found, draw = [], Words.draw

    def checked(words, canvas, area):
        lines = words._lines(canvas.em, area.width)
        may_be_cut = "/" in words.text or (words.is_one_line and not words.is_bold)  # In a list.
        if " ".join(lines).split() != words.text.split() and not may_be_cut:
            found.append(f"cut: {lines}")
        if words.height(canvas.em, area.width) > area.height:
            found.append(f"too high: {lines}")
        if lines and canvas.surface.get_clip().contains(area) and words.ink != palette.DISABLED_INK:
            ground = tuple(canvas.surface.get_at(area.center))[:3]
            found.extend([f"faint: {lines}"] * (contrast(words.ink, ground) < 4.5))
        draw(words, canvas, area)

    monkeypatch.setattr(Words, "draw", checked)
    return found


def check(player, faults):
    faults.clear()
    player.send(pygame.WINDOWEXPOSED)
    canvas = player.frame.canvas
    where = canvas.surface.get_size(), player.screen.appearance
    assert not faults, where
    if player.frame.layout.caption:
        assert "caption" not in [area.name for area in canvas.scroll_areas], where
    for control in canvas.focusable:
        inside = control.scroll_area.area if control.scroll_area else canvas.surface.get_rect()
        assert inside.left <= control.area.left < control.area.right <= inside.right, where
        assert control.scroll_area or inside.contains(control.area), (control.label, where)
    for one, other in combinations(canvas.focusable, 2):
        assert not one.visible.colliderect(other.visible), (one.label, other.label, where)


@pytest.mark.usefixtures("dummy_screen")
@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize(
    ("language", "sizes"),
    [
        pytest.param("de", SIZES[:1], id="tightest"),
        pytest.param("de", (*SIZES[1:], (1000, 1000)), id="de", marks=pytest.mark.slow),
        pytest.param("en", SIZES[:3], id="en", marks=pytest.mark.slow),
    ],
)
def test_a_scene_fits(name, language, sizes, faults):
    player = SCENES[name](language)
    for size in sizes:
        player.resize(size)
        for large_board in (False,) if player.screen.sheet else (False, True):
            player.prefer(large_board=large_board)
            check(player, faults)
    player.application.close()


@pytest.mark.usefixtures("dummy_screen")
@pytest.mark.parametrize("name", ["chess", "victory", "set_up", "new_game", "keys", "save_as"])
def test_the_keyboard_reaches_each_button_and_brings_it_into_sight(name):
    player = SCENES[name]("de")
    player.resize((800, 480))
    buttons = [each for each in player.frame.canvas.controls if each.role is not Role.POINTER_ONLY]
    reached = []
    for _ in buttons:
        player.key(pygame.K_TAB, mod=pygame.KMOD_SHIFT)
        focused = player.frame.canvas.focused
        assert focused.visible.height >= min(focused.area.height, 28), focused.label
        reached.append(focused.label)
    assert Counter(reached) == Counter(each.label for each in buttons)


@pytest.mark.parametrize("percent", [100, 150])
@pytest.mark.parametrize("game", ["halma", "classic4", "star6", "nim"])
def test_the_large_board_takes_85_per_cent_of_the_shorter_side(game, percent):
    board = rules_named(game).board
    any_shape = product(range(1000, 2200, 130), repeat=2)
    for size in (*SIZES, *MORE_SIZES, (768, 1024), (800, 600), (960, 1040), *any_shape):
        case = layout_for(size, large_board=True, text_percent=percent).case
        *_, width, height = framed(board, tuple(case.board), margin=case.board_margin).field
        assert max(width, height) >= 0.85 * min(size), size


def test_a_large_board_gives_way_to_a_panel_that_needs_height():
    size = 1000, 1000
    low, high = (layout_for(size, large_board=True, needs_high_panel=it) for it in (False, True))
    assert low.panel.height < 100 < 700 < high.panel.height


def test_sheets_keep_their_enlarged_text_beside_a_large_board():
    layout = layout_for((800, 600), large_board=True, text_percent=150)
    assert text_size((800, 600), 100) < layout.em < layout.sheet_em == text_size((800, 600), 150)


@pytest.mark.parametrize(
    "size", [*SIZES, *MORE_SIZES, (700, 700), (1000, 1000), (1000, 1100), (3000, 500)]
)
@pytest.mark.parametrize("large_board", [False, True])
@pytest.mark.parametrize("percent", [100, 150])
def test_the_parts_lie_inside_the_window_and_apart(size, large_board, percent):
    layout = layout_for(size, large_board=large_board, text_percent=percent)
    parts = [*layout.case.bodies, *filter(None, (layout.caption, layout.panel)), layout.toolbar]
    assert all(pygame.Rect((0, 0), size).contains(part) for part in parts)
    assert not any(one.colliderect(other) for one, other in combinations(parts, 2))
    assert all(layout.case.bodies[-1].contains(key) for key in layout.case.keys.values())


def test_in_a_square_window_the_panel_goes_under_the_device():
    layout = layout_for((1000, 1000))
    assert layout.panel.top > layout.case.bodies[0].bottom
    assert layout.case.bodies[0].width > 950


def test_hiding_the_panel_enlarges_the_board():
    with_panel, without = (layout_for((1024, 600), has_panel=shown) for shown in (True, False))
    assert without.case.board.width > 1.1 * with_panel.case.board.width


@pytest.mark.parametrize("size", SIZES)
def test_text_can_be_made_larger(size):
    assert 14 <= text_size(size, 100) < text_size(size, 125) < text_size(size, 150)


@pytest.mark.parametrize("game", ["halma", "classic4", "star6"])
@pytest.mark.parametrize("size", [(1, 1), (40, 300), (900, 7)])
def test_absurd_sizes_still_draw(game, size):
    assert render(humans("LEGAL", game=game), size).get_size() == size


@pytest.mark.usefixtures("dummy_screen")
@pytest.mark.parametrize("name", ["chess", "victory", "new_game", "rules", "settings"])
def test_a_window_that_is_shrunk_to_nothing_recovers(name):
    player = SCENES[name]("en")
    before = pygame.image.tobytes(player.frame.canvas.surface, "RGB")
    for large_board in (True, False):
        player.prefer(large_board=large_board)
        for size in (1, 1), (40, 300), (900, 7), (130, 90):
            player.resize(size)
    player.resize((1364, 690))
    assert pygame.image.tobytes(player.frame.canvas.surface, "RGB") == before


@pytest.mark.usefixtures("dummy_screen")
def test_the_last_picture_is_stretched_until_the_size_settles():
    player = Player(humans())
    board_colour, centre = player.colour_at("D4"), player.point("D4")
    for size in (1000, 600), (682, 345):
        player.drag_corner_to(size)
        player.window.step(100)
    stretched = player.window._display.surface.get_at([int(axis / 2) for axis in centre])
    assert (player.frame.layout.size, tuple(stretched)[:3]) == ((1364, 690), board_colour)
    player.window.step(100)
    assert player.frame.layout.size == (682, 345)


@pytest.mark.usefixtures("dummy_screen")
def test_the_start_sheets_pictures_are_drawn_before_it_is_opened():
    player = Player(humans())
    _diagram.cache_clear()
    assert all(player.window._preloading)
    drawn = _diagram.cache_info().misses
    player.click("New game")
    assert player.screen.sheet
    assert _diagram.cache_info().misses == drawn > 0


@pytest.mark.usefixtures("dummy_screen")
def test_a_banner_leaves_the_board_and_the_keys_in_sight():
    player = SCENES["victory"]("de")
    for size in SIZES[:3]:
        player.resize(size)
        case = player.frame.layout.case
        (banner,) = (
            c.area
            for c in player.frame.canvas.controls
            if c.area.colliderect(case.lcd) and not c.action
        )
        assert (
            banner.collidelist([pygame.Rect(player.frame.geometry.field), *case.keys.values()])
            == -1
        )


@pytest.mark.parametrize(
    ("screen", "remembered", "window"),
    [
        ((1366, 768), None, (1364, 690)),
        ((1920, 1080), None, (1705, 862)),
        ((800, 480), None, (800, 480)),
        ((768, 1280), None, (768, 1152)),
        ((1920, 1080), (900, 700), (900, 700)),
        ((1366, 768), (3000, -5), (1366, 320)),
    ],
)
def test_the_first_size_suits_the_screen(screen, remembered, window):
    assert first_size(screen, remembered) == window

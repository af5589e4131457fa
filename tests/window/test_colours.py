"""Contrast as WCAG measures it, and colours as colour-blind people see them."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from emulator.app.board_view import style_of
from emulator.app.screen import Arrow, ArrowKind, BoardView, Mark, MarkKind
from emulator.drawing import board, colours
from emulator.drawing.colours import contrast, ink_on
from emulator.drawing.geometry import Geometry
from emulator.window import palette
from emulator.window.board.view import draw_position
from emulator.window.case.body import KEY_COLOURS
from emulator.window.panel.moves import INKS
from emulator.window.widgets.sprites import draw_shapes
from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.games import rules_named

PITCH = 40
GROUNDS = "halma", "chess", "reversi", "northcote", "four", "star6"

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
DEUTERANOPIA = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]
PROTANOPIA = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
"""From linear RGB, scaled so that white is 1, 1, 1."""


def linear(pixels):
    values = np.asarray(pixels) / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def difference(one, other, vision):
    """CIE76, in which 2 is just noticeable."""

    def lab(colour):
        x, y, z = np.cbrt(np.maximum(TO_XYZ @ np.clip(vision @ linear(colour), 0, 1), 0.009))
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    return np.linalg.norm(lab(one) - lab(other))


def drawn(game, pieces=(), **overlays):
    rules = rules_named(game)
    side = PITCH * (rules.board.size + 1)
    surface, geometry = pygame.Surface((side, side)), Geometry(rules.board, (side / 2,) * 2, PITCH)
    surface.fill(colours.LIGHT_WOOD)
    draw_shapes(surface, board.ground(geometry, rules.look))
    draw_position(surface, geometry, BoardView(style_of(rules, "en"), dict(pieces), **overlays))
    return surface, geometry


def stands_out(marked, bare, area):
    """How many pixels of the area have a contrast of 3 with what was there without the mark."""
    one, other = (
        linear(pygame.surfarray.array3d(each.subsurface(area))) @ TO_XYZ[1] + 0.05
        for each in (marked, bare)
    )
    return int((np.maximum(one / other, other / one) >= 3).sum())


def one_of_each_colour(surface, geometry):
    squares = geometry.board.points
    corner = {at: pygame.Rect(geometry.box(at)).move(1, PITCH // 2 - 1).topleft for at in squares}
    return {tuple(surface.get_at(corner[at])): at for at in squares}.values()


@pytest.mark.parametrize("game", GROUNDS)
def test_every_mark_has_a_contrast_of_3_on_every_square(game):
    bare, geometry = drawn(game)
    squares = one_of_each_colour(bare, geometry)
    chequered_only = () if game == "chess" else (MarkKind.LAST_MOVE, MarkKind.CHECK)
    for kind in (each for each in MarkKind if each not in chequered_only):
        marked, _ = drawn(game, marks=tuple(Mark(square, kind) for square in squares))
        for square in squares:
            assert stands_out(marked, bare, geometry.box(square)) >= 12, (kind, square)


@pytest.mark.parametrize("game", ["halma", "chess", "northcote", "star6"])
def test_every_arrow_has_a_contrast_of_3(game):
    bare, geometry = drawn(game)
    row = geometry.board.rows[4]
    arrows = [Arrow((row[0], row[6]), kind) for kind in ArrowKind if kind.name != "LAST_MOVE"]
    arrows += [Arrow((row[0], row[6]), ArrowKind.LAST_MOVE, side) for side in Side]
    for arrow in arrows:
        marked, _ = drawn(game, arrows=(arrow,))
        for square in row[2:4]:
            assert stands_out(marked, bare, geometry.box(square)) >= 8, (arrow, square)


def test_whites_goal_on_the_star_has_an_outline():
    surface, geometry = drawn("star6")
    wood = surface.copy()
    wood.fill(colours.LIGHT_WOOD)
    goal = [at for at, side in rules_named("star6").look.goals.items() if side is Side.WHITE]
    tip = min(goal, key=lambda at: geometry.box(at)[1])
    assert stands_out(surface, wood, pygame.Rect(geometry.box(tip)).inflate(16, 16)) > 2 * PITCH


def test_an_empty_hole_of_four_in_a_row_looks_like_neither_disc():
    surface, geometry = drawn("four", {"A1": Piece(Side.WHITE), "B1": Piece(Side.BLACK)})
    white, black, empty = (
        tuple(surface.get_at(pygame.Rect(geometry.box(at)).center))[:3] for at in ("A1", "B1", "C1")
    )
    assert min(contrast(empty, white), contrast(empty, black)) >= 3


def test_the_fox_is_as_black_as_its_side():
    surface, geometry = drawn("fox", {"D4": Piece(Side.BLACK)})
    forehead = pygame.Rect(geometry.box("D4")).move(0, -PITCH // 8).center
    assert max(surface.get_at(forehead)[:3]) < 80


@pytest.mark.parametrize("vision", [DEUTERANOPIA, PROTANOPIA, np.eye(3)])
def test_stones_and_arrows_are_told_apart_without_red_and_green(vision):
    for one, other in combinations(Side, 2):
        assert difference(colours.SIDES[one], colours.SIDES[other], vision) > 22, (one, other)
    assert difference(colours.SIDES[Side.RED], colours.SIDES[Side.GREEN], vision) > 40
    assert difference(colours.MISTAKE, colours.BETTER, vision) > 60


def test_print_has_a_contrast_of_4_5():
    """The text of widgets is measured where it is drawn, in test_layout."""
    pairs = [
        *((ink_on(colour), colour) for colour in KEY_COLOURS.values()),
        *((ink, palette.PAPER) for ink in INKS.values()),
        *((palette.ON_ACCENT, ink) for ink in INKS.values()),
        *(
            (ink, palette.BODY)
            for ink in (palette.PRINT, palette.FAINT_PRINT, palette.ORANGE_PRINT)
        ),
        (palette.PRINT, palette.RECESS),
        (palette.WARNING, palette.DESK_TOP),
        (palette.WARNING, palette.HIGHLIGHT),
    ]
    assert min(contrast(*pair) for pair in pairs) >= 4.5


@pytest.mark.parametrize("game", ["checkers", "star6"])
def test_the_names_on_squares_have_a_contrast_of_4_5(game):
    surface, geometry = drawn(game)
    labels = list(board.square_names(geometry, rules_named(game).look))
    grounds = (surface.get_at([round(axis) for axis in label.centre])[:3] for label in labels)
    assert min(contrast(labels[0].colour, ground) for ground in grounds) >= 4.5

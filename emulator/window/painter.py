"""Puts the picture together."""

from dataclasses import dataclass

import pygame

from emulator.device.device import Device
from emulator.device.view import View
from emulator.handheld import Handheld, device_of
from emulator.window import casing, footer, lcd_glass, palette, sheets
from emulator.window.board import coordinates, ground, marks, pieces
from emulator.window.board.geometry import Squares, angle_for
from emulator.window.canvas import Canvas, Hotspots
from emulator.window.chooser import draw_chooser
from emulator.window.commands import Wish
from emulator.window.game_list_sheet import draw_game_list
from emulator.window.layout import NATURAL_SIZE, Layout
from emulator.window.panel.frame import draw_panel, draw_panel_ground, redraw_clocks
from emulator.window.shapes import Spot
from emulator.window.start_sheet import draw_start_sheet
from emulator.window.state import WindowState
from emulator.window.study.lesson import Lesson, Task


@dataclass(frozen=True)
class Picture:
    """Where things have been painted, so that a click means what the player saw."""

    layout: Layout
    squares: Squares
    hotspots: Hotspots

    def wish_at(self, spot: Spot) -> Wish | None:
        return next((wish for area, wish in self.hotspots[::-1] if area.collidepoint(spot)), None)


class Painter:
    """Keeps what changes only with the window's size or the game, which is most of the work."""

    def __init__(self) -> None:
        self._casing_for: Layout | None = None
        self._board_for: object = None
        self._casing = self._background = pygame.Surface((0, 0))

    def paint(
        self, surface: pygame.Surface, layout: Layout, device: Device, state: WindowState
    ) -> Picture:
        view, preferences = device.view, device.preferences
        canvas = Canvas(surface, layout, view.settings.language)
        rules, bottom = view.history.original.rules, preferences.bottom
        is_seated = len(rules.sides) > 2 and bottom in rules.sides
        angle = angle_for(rules, bottom) if bottom and is_seated else 0
        squares = layout.squares(view.board, view.turned, angle)
        self._prepare(layout, squares, device)

        surface.blit(self._background, (0, 0))
        lcd_glass.draw_dots(surface, layout, device.lcd.dots, view.contrast)
        casing.draw_keys(surface, layout, state.key_down)
        casing.draw_lamp(surface, layout, state.buzzing)
        if len(rules.sides) > 2 and view.scene.turn and not state.has_sheet:
            casing.draw_rim(surface, layout, palette.SIDE_COLOURS[view.scene.turn])
        footer.draw_caption(canvas, view, state)
        footer.draw_switches(canvas, preferences)
        if layout.has_panel:
            draw_panel(canvas, view, state, preferences)
        marks.draw_under(surface, squares, view, preferences.marks)
        pieces.draw_pieces(surface, squares, view, state.motion, state.drag)
        marks.draw_over(surface, squares, view, preferences.marks)
        if state.lesson:
            _draw_verdict(surface, squares, state.lesson)
        draw_chooser(canvas, squares, view)
        footer.draw_status(canvas, state)
        _draw_sheet(canvas, view, state)
        if state.message:
            footer.draw_message(canvas, state.message)
        return Picture(layout, squares, canvas.hotspots)

    def repaint_time(
        self, surface: pygame.Surface, layout: Layout, device: Device, state: WindowState
    ) -> list[pygame.Rect]:
        """After `paint`, when only blinking and clocks have moved on. Returns what has changed."""
        view = device.view
        surface.blit(self._background, layout.bezel, layout.bezel)
        lcd_glass.draw_dots(surface, layout, device.lcd.dots, view.contrast)
        if not (state.clocks and layout.has_panel) or view.is_setting_up:
            return [layout.bezel]
        return [
            layout.bezel,
            redraw_clocks(Canvas(surface, layout, view.settings.language), view, state),
        ]

    def _prepare(self, layout: Layout, squares: Squares, device: Device) -> None:
        view = device.view
        if self._casing_for != layout:
            self._casing_for, self._casing = layout, pygame.Surface(layout.size, depth=32)
            casing.draw_casing(self._casing, layout)
            lcd_glass.draw_glass(self._casing, layout, device.lcd.dots)
            if layout.has_panel:
                draw_panel_ground(Canvas(self._casing, layout, view.settings.language))
        board = layout, squares, view.full_title, view.rules.sides, device.preferences.marks
        if self._board_for != board:
            self._board_for, self._background = board, self._casing.copy()
            casing.draw_name(self._background, layout, view.full_title)
            if view.board.is_hexagonal:
                casing.draw_plate(self._background, layout)
            ground.draw_ground(self._background, squares, view.rules.look)
            coordinates.draw_coordinates(
                self._background, layout, squares, view.rules.look, device.preferences.marks
            )


def _draw_verdict(surface: pygame.Surface, squares: Squares, lesson: Lesson) -> None:
    verdict = lesson.verdict
    if not (verdict and verdict.better) or lesson.task in (Task.CHECKING, Task.SOLVED):
        return
    marks.draw_move(surface, squares, verdict.move.path, palette.ALARM)
    if lesson.task in (None, Task.GIVEN_UP):
        marks.draw_move(surface, squares, verdict.better.path, palette.BETTER)


def _draw_sheet(canvas: Canvas, view: View, state: WindowState) -> None:
    if state.has_sheet:
        canvas.hotspots.clear()
    if state.help_open:
        sheets.draw_help(canvas, view)
    elif state.game_list:
        draw_game_list(canvas, state.game_list)
    elif state.plan:
        draw_start_sheet(canvas, state.plan, view)


def render(device: Handheld, size: tuple[int, int] = NATURAL_SIZE) -> pygame.Surface:
    """The device as the window would show it without its panel. No display is needed."""
    surface = pygame.Surface(size, depth=32)
    Painter().paint(surface, Layout(size), device_of(device), WindowState())
    return surface

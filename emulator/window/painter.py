"""Puts the picture together."""

import pygame

from emulator.handheld import Handheld
from emulator.window import casing, footer, lcd_glass, sheets
from emulator.window.board import coordinates, ground, marks, pieces
from emulator.window.board.geometry import Squares
from emulator.window.game_list_sheet import draw_game_list
from emulator.window.layout import NATURAL_SIZE, Layout
from emulator.window.state import WindowState


class Painter:
    """Keeps what changes only with the window's size or the game, which is most of the work."""

    def __init__(self) -> None:
        self._painted_for: tuple[Squares, str, bool] | None = None
        self._background = pygame.Surface((0, 0))

    def paint(self, surface: pygame.Surface, device: Handheld, state: WindowState) -> None:
        view, dots, layout = device.view, device.lcd.dots, Layout(surface.get_size())
        language = view.settings.language
        squares = layout.squares(view.board, view.turned)
        if self._painted_for != (squares, view.full_title, device.preferences.marks):
            self._painted_for = squares, view.full_title, device.preferences.marks
            self._background = pygame.Surface(layout.size, depth=32)
            casing.draw_casing(self._background, layout)
            lcd_glass.draw_glass(self._background, layout, dots)
            casing.draw_name(self._background, layout, view.full_title)
            if view.board.is_hexagonal:
                casing.draw_plate(self._background, layout)
            ground.draw_ground(self._background, squares, view.rules.look)
            coordinates.draw_coordinates(
                self._background, layout, squares, device.preferences.marks
            )

        surface.blit(self._background, (0, 0))
        lcd_glass.draw_dots(surface, layout, dots, view.contrast)
        casing.draw_keys(surface, layout, state.key_down)
        casing.draw_lamp(surface, layout, state.buzzing)
        footer.draw_caption(surface, layout, view, state)
        footer.draw_switches(surface, layout, device.preferences, language)
        footer.draw_status(surface, layout, state, language)
        marks.draw_under(surface, squares, view, device.preferences.marks)
        pieces.draw_pieces(surface, squares, view, state.motion, state.drag)
        marks.draw_over(surface, squares, view, device.preferences.marks)
        if state.help_open:
            sheets.draw_help(surface, layout, view)
        elif state.game_list:
            draw_game_list(surface, layout, state.game_list, language)
        if state.message:
            footer.draw_message(surface, layout, state.message)

    def repaint_lcd(self, surface: pygame.Surface, device: Handheld) -> pygame.Rect:
        """After `paint`, when only the blinking has moved on. Returns the area that changed."""
        layout = Layout(surface.get_size())
        surface.blit(self._background, layout.bezel, layout.bezel)
        lcd_glass.draw_dots(surface, layout, device.lcd.dots, device.view.contrast)
        return layout.bezel


def render(device: Handheld, size: tuple[int, int] = NATURAL_SIZE) -> pygame.Surface:
    """The device as the window would show it. No display is needed."""
    surface = pygame.Surface(size, depth=32)
    Painter().paint(surface, device, WindowState())
    return surface

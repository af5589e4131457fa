"""Paints a screen, and notes where everything has been put."""

from dataclasses import dataclass, replace

import pygame
from pygame import Rect

from emulator.app.application import screen_of
from emulator.app.screen import Arrow, ArrowKind, Panel, Screen, Sheet
from emulator.drawing.colours import mixed
from emulator.drawing.geometry import Geometry, framed
from emulator.handheld import Handheld
from emulator.window import palette
from emulator.window.animation import Transients
from emulator.window.blocks import BlockBuilder
from emulator.window.board import view as board
from emulator.window.board.pieces import draw_dragged
from emulator.window.case import body, lcd
from emulator.window.layout import Layout, layout_for
from emulator.window.panel.caption import caption_bar, caption_column, toolbar
from emulator.window.panel.panel import panel_widget
from emulator.window.sheets.banner import banner_widget, draw_confetti, draw_floating, draw_message
from emulator.window.sheets.sheet import draw_sheet, draw_veil
from emulator.window.widgets.canvas import Canvas, WidgetState

_NO_TRANSIENTS = Transients()
_LEAST_BANNER_WIDTH, _LEAST_HEIGHT_FOR_FULL_BANNER = 19, 21


@dataclass(frozen=True)
class Frame:
    """A picture that has been painted, so that a click means what the player saw."""

    screen: Screen
    transients: Transients
    layout: Layout
    geometry: Geometry
    canvas: Canvas
    """Of the sheet while one is open, and otherwise of everything."""
    sheet_area: Rect | None


class Painter:
    """Keeps the layers that seldom change, which are most of the work."""

    def __init__(self) -> None:
        self.state = WidgetState()
        self._background = self._backdrop = pygame.Surface((0, 0))
        self._background_for: object = None
        self._backdrop_for: object = None

    def paint(
        self, surface: pygame.Surface, screen: Screen, transients: Transients = _NO_TRANSIENTS
    ) -> Frame:
        appearance = screen.appearance
        layout = layout_for(
            surface.get_size(),
            large_board=appearance.large_board,
            has_panel=appearance.panel,
            has_toolbar=bool(screen.toolbar),
            text_percent=appearance.text_percent,
        )
        geometry = framed(screen.board.style.board, (*layout.case.board,), screen.board.angle)
        self.state.enter(screen.sheet.name if screen.sheet else None)
        canvas = Canvas(surface, layout.em, self.state)
        frame = Frame(screen, transients, layout, geometry, canvas, None)
        if screen.sheet:
            surface.blit(self._veiled(frame), (0, 0))
            frame = replace(frame, sheet_area=draw_sheet(canvas, screen.sheet, _builder(frame)))
        else:
            self._paint_device(frame)
        canvas.draw_focus()
        if screen.message:
            draw_message(canvas, screen.message, _message_area(frame))
        return frame

    def update(self, frame: Frame, screen: Screen) -> tuple[Frame, list[Rect]] | None:
        """Repaints just the LCD and the clocks, and returns their areas. None if more has changed.

        Blinking and clocks never stop, so an idle window would otherwise never rest.
        """
        old, layout = frame.screen, frame.layout
        old_players = replace(screen.panel, players=old.panel.players)
        if (
            replace(screen, lcd=old.lcd, panel=old_players) != old
            or screen.lcd.turn != old.lcd.turn
        ):
            return None
        areas = [layout.case.lcd] * (screen.lcd != old.lcd and not screen.sheet)
        if screen.panel != old.panel and layout.panel and not screen.sheet:
            if _without_clocks(screen.panel) != _without_clocks(old.panel):
                return None
            areas.append(layout.panel)
        surface = frame.canvas.surface
        for area in areas:
            with frame.canvas.clipped(area):
                self.paint(surface, screen, frame.transients)
        return replace(frame, screen=screen), areas

    def _veiled(self, frame: Frame) -> pygame.Surface:
        """What a sheet lies over. Its LCD stands still."""
        screen = frame.screen
        key = (
            frame.layout,
            screen.board,
            screen.caption,
            screen.panel,
            screen.banner,
            screen.toolbar,
        )
        if key != self._backdrop_for:
            self._backdrop_for, self._backdrop = key, pygame.Surface(frame.layout.size, depth=32)
            state = WidgetState(offsets=self.state.offsets, anchors=self.state.anchors)
            canvas = Canvas(self._backdrop, frame.layout.em, state)
            self._paint_device(replace(frame, transients=_NO_TRANSIENTS, canvas=canvas))
            draw_veil(self._backdrop)
        return self._backdrop

    def _paint_device(self, frame: Frame) -> None:
        screen, transients, canvas = frame.screen, frame.transients, frame.canvas
        surface, case = canvas.surface, frame.layout.case
        surface.blit(self._fixed_parts(frame), (0, 0))
        if canvas.is_visible(case.lcd):
            lcd.draw_dots(surface, case, screen.lcd)
        if any(map(canvas.is_visible, case.keys.values())):
            body.draw_keys(surface, case, transients.key_down)
        body.draw_lamp(surface, case, is_lit=transients.is_buzzing)
        if canvas.is_visible(case.board):
            _paint_board(frame)
        _paint_surroundings(frame)
        if screen.typed:
            draw_message(canvas, screen.typed, case.board)
        if transients.drag:
            draw_dragged(surface, frame.geometry, screen.board, transients.drag)
        if transients.confetti_ms is not None:
            draw_confetti(surface, canvas.em, transients.confetti_ms)

    def _fixed_parts(self, frame: Frame) -> pygame.Surface:
        """The desk, the case and the empty board."""
        screen, case, view = frame.screen, frame.layout.case, frame.screen.board
        key = frame.layout, screen.title, view.style, view.angle, view.names_squares
        if key != self._background_for:
            surface = pygame.Surface(frame.layout.size, depth=32)
            _draw_desk(surface)
            body.draw_body(surface, case, screen.title)
            lcd.draw_glass(surface, case, screen.lcd)
            board.draw_ground(surface, case.board, body.board_radius(case), frame.geometry, view)
            self._background_for, self._background = key, surface
        return self._background


def render(device: Handheld, size: tuple[int, int] = (1120, 690)) -> pygame.Surface:
    """The device as the window would show it without its panel. No display is needed."""
    surface = pygame.Surface(size, depth=32)
    Painter().paint(surface, screen_of(device))
    return surface


def paint_unseen(frame: Frame, sheet: Sheet, area: Rect) -> None:
    """Paints a part of a sheet off the screen, which leaves its sprites in their caches."""
    canvas = Canvas(pygame.Surface(frame.layout.size, depth=32), frame.layout.em, WidgetState())
    with canvas.clipped(area):
        draw_sheet(canvas, sheet, _builder(frame))


def _paint_board(frame: Frame) -> None:
    view, transients, case = frame.screen.board, frame.transients, frame.layout.case
    surface = frame.canvas.surface
    if len(view.style.sides) > 2 and frame.screen.lcd.turn:
        board.draw_rim(surface, case.board, body.board_radius(case), frame.screen.lcd.turn)
    if transients.sketch:
        view = replace(view, arrows=(*view.arrows, Arrow(transients.sketch, ArrowKind.DRAWN)))
    board.draw_position(surface, frame.geometry, view, transients.motion, transients.drag)
    board.draw_promotions(frame.canvas, frame.geometry, view)


def _paint_surroundings(frame: Frame) -> None:
    screen, layout, canvas, builder = frame.screen, frame.layout, frame.canvas, _builder(frame)
    room = layout.case.lcd if layout.caption or not layout.panel else layout.panel
    is_cramped = room.height < canvas.pixels(_LEAST_HEIGHT_FOR_FULL_BANNER)
    banner = screen.banner and banner_widget(screen.banner, replace(builder, is_compact=is_cramped))
    if banner and layout.caption:
        width = max(layout.case.lcd.width - canvas.pixels(1), canvas.pixels(_LEAST_BANNER_WIDTH))
        area = Rect(0, 0, width, banner.height(canvas.em, width))
        draw_floating(canvas, banner, _over_lcd(layout, area))
    if layout.caption and canvas.is_visible(layout.caption):
        caption_bar(screen.caption, screen.progress, builder, layout.caption).draw(
            canvas, layout.caption
        )
    if layout.panel and canvas.is_visible(layout.panel):
        heading = []
        if not layout.caption:
            heading = [banner or caption_column(screen.caption, screen.progress, builder)]
        panel = screen.panel if screen.appearance.panel else Panel(screen.panel.players)
        panel_widget(panel, builder, layout.panel, heading).draw(canvas, layout.panel)
    if canvas.is_visible(layout.toolbar):
        toolbar(screen.toolbar, builder, layout.toolbar.width).draw(canvas, layout.toolbar)


def _over_lcd(layout: Layout, area: Rect) -> Rect:
    """Where a banner of this size covers neither board nor keys, nor if possible the text line."""
    glass, board_area = layout.case.lcd, layout.case.board
    area.center = glass.centerx, glass.top + round(0.43 * glass.height)
    line_top = glass.top + round(0.8 * glass.height)
    area.bottom = min(area.bottom, line_top)
    if glass.left > board_area.right:
        area.left = max(area.left, board_area.right)
    area.clamp_ip(Rect((0, 0), layout.size))
    if area.bottom > line_top:  # Half a line of text would look like a fault.
        area.bottom = max(area.bottom, glass.bottom)
    return area


def _message_area(frame: Frame) -> Rect:
    """A message must not cover a sheet's buttons."""
    if frame.sheet_area:
        return frame.sheet_area.move(0, -frame.canvas.pixels(4))
    return frame.layout.caption or frame.layout.case.board


def _builder(frame: Frame) -> BlockBuilder:
    layout = frame.layout
    return BlockBuilder(frame.screen.board.style, layout.em, layout.size[0], layout.is_compact)


def _without_clocks(panel: Panel) -> object:
    return [replace(row, clock="", is_short_of_time=False) for row in panel.players]


def _draw_desk(surface: pygame.Surface) -> None:
    width, height = surface.get_size()
    bands = 24
    for band in range(bands):
        colour = mixed(palette.DESK_TOP, palette.DESK_BOTTOM, band / bands)
        surface.fill(colour, (0, height * band // bands, width, height // bands + 1))

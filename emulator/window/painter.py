"""Paints a screen, and notes where everything has been put."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import pygame
from pygame import Rect

from emulator.app.application import screen_of
from emulator.app.screen import Arrow, ArrowKind, Panel, Screen, Sheet
from emulator.drawing.colours import mixed
from emulator.drawing.geometry import Geometry
from emulator.handheld import Handheld
from emulator.window import palette
from emulator.window.animation import Transients
from emulator.window.blocks import BlockBuilder
from emulator.window.board import view as board
from emulator.window.board.pieces import dragged_layer
from emulator.window.case import body, lcd
from emulator.window.layers import Layer, LayerStack, layer
from emulator.window.layout import Layout, layout_for
from emulator.window.panel.caption import draw_caption_bar, draw_toolbar
from emulator.window.panel.panel import draw_panel, needs_height
from emulator.window.sheets.banner import banner_layer, draw_confetti, message_layer
from emulator.window.sheets.sheet import draw_sheet, draw_veil, sheet_area
from emulator.window.widgets import focus
from emulator.window.widgets.canvas import Canvas, WidgetState

_NO_TRANSIENTS = Transients()
_LEAST_ROOMY_HEIGHT = 38
"""In ems. In a lower window, sheets and the panel save height."""


@dataclass(frozen=True)
class Frame:
    """A picture that has been painted. A click is looked up in it, so it means what was seen."""

    screen: Screen
    transients: Transients
    layout: Layout
    geometry: Geometry
    canvas: Canvas
    """With the controls of the sheet while one is open, and otherwise with all."""
    painted: list[Rect]
    """Where it differs from the picture before it."""

    @property
    def sheet_area(self) -> Rect | None:
        return sheet_area(self.canvas) if self.screen.sheet else None


class Painter:
    """Paints screen after screen, each only where it differs from the last."""

    def __init__(self) -> None:
        self.state = WidgetState()
        self._stack: LayerStack | None = None
        self._overlays: list[Layer] = []
        self._background = self._backdrop = pygame.Surface((0, 0))
        self._background_for: object = None
        self._backdrop_for: object = None

    @property
    def is_stale(self) -> bool:
        """Whether even the last screen would now be painted differently."""
        return self._stack is None or self._stack.has_state_changed

    def invalidate(self) -> None:
        """Have all of the next picture painted, since the surface has lost its pixels."""
        self._stack = None

    def paint(
        self, surface: pygame.Surface, screen: Screen, transients: Transients = _NO_TRANSIENTS
    ) -> Frame:
        if self._stack is None or self._stack.surface is not surface:
            self._stack, self._overlays = LayerStack(surface, self.state), []
        stack, appearance = self._stack, screen.appearance
        layout = layout_for(
            surface.get_size(),
            large_board=appearance.large_board,
            has_panel=appearance.panel,
            has_toolbar=bool(screen.toolbar),
            text_percent=appearance.text_percent,
            needs_high_panel=appearance.panel and needs_height(screen.panel),
        )
        self.state.enter(screen.sheet.name if screen.sheet else None)
        if screen.sheet:
            em, window = layout.sheet_em, surface.get_rect()
            layers = [
                layer(window, _draw_picture, self._veiled(screen, layout)),
                layer(window, draw_sheet, screen.sheet, _builder(screen, layout, em)),
            ]
        else:
            em, layers = layout.em, list(self._device_layers(screen, transients, layout))
        painted = stack.update(layers + self._overlays, em)
        # Where the focus ring and a message belong is known only now.
        overlays = list(_overlays(stack.canvas(em), screen, layout))
        if overlays != self._overlays or stack.has_state_changed:
            self._overlays = overlays
            painted += stack.update(layers + overlays, em)
        geometry = board.geometry_in(layout.case, screen.board)
        return Frame(screen, transients, layout, geometry, stack.canvas(em), painted)

    def _device_layers(
        self, screen: Screen, transients: Transients, layout: Layout
    ) -> Iterator[Layer]:
        """All that is shown while no sheet is open, from the bottom up."""
        view, case, window = screen.board, layout.case, Rect((0, 0), layout.size)
        yield layer(window, _draw_picture, self._fixed_parts(screen, layout))
        yield from lcd.dot_layers(case, screen.lcd)
        yield from body.key_layers(case, transients.key_down)
        yield body.lamp_layer(case, is_lit=transients.is_buzzing)
        if transients.sketch:
            view = replace(view, arrows=(*view.arrows, Arrow(transients.sketch, ArrowKind.DRAWN)))
        yield board.position_layer(case, view, screen.lcd.turn, transients.motion, transients.drag)
        yield from _surroundings(screen, layout)
        if screen.typed:
            yield message_layer(screen.typed, case.board, window, layout.em)
        if transients.drag and transients.drag.square in view.pieces:
            yield dragged_layer(view, board.geometry_in(case, view).pitch, transients.drag)
        if transients.confetti_ms is not None:
            yield layer(window, draw_confetti, transients.confetti_ms)

    def _fixed_parts(self, screen: Screen, layout: Layout) -> pygame.Surface:
        """The desk, the case and the empty board."""
        case, view = layout.case, screen.board
        key = layout, screen.title, view.style, view.angle, view.names_squares
        if key != self._background_for:
            surface = pygame.Surface(layout.size, depth=32)
            _draw_desk(surface)
            body.draw_body(surface, case, screen.title)
            lcd.draw_glass(surface, case, screen.lcd)
            board.draw_ground(surface, case, view)
            self._background_for, self._background = key, surface
        return self._background

    def _veiled(self, screen: Screen, layout: Layout) -> pygame.Surface:
        """The darkened device that a sheet lies over. Its LCD stands still."""
        key = layout, screen.board, screen.caption, screen.panel, screen.banner, screen.toolbar
        if key != self._backdrop_for:
            self._backdrop_for, self._backdrop = key, pygame.Surface(layout.size, depth=32)
            state = WidgetState(offsets=self.state.offsets, anchors=self.state.anchors)
            layers = list(self._device_layers(screen, _NO_TRANSIENTS, layout))
            LayerStack(self._backdrop, state).update(layers, layout.em)
            draw_veil(self._backdrop)
        return self._backdrop


def render(device: Handheld, size: tuple[int, int] = (1120, 690)) -> pygame.Surface:
    """The device as the window would show it without its panel. No display is needed."""
    surface = pygame.Surface(size, depth=32)
    Painter().paint(surface, screen_of(device))
    return surface


def paint_unseen(frame: Frame, sheet: Sheet, area: Rect) -> None:
    """Paint a part of a sheet off the screen, which leaves its sprites in their caches."""
    layout = frame.layout
    canvas = Canvas(pygame.Surface(layout.size, depth=32), layout.sheet_em, WidgetState())
    with canvas.clipped(area):
        draw_sheet(canvas, sheet, _builder(frame.screen, layout, layout.sheet_em))


def _surroundings(screen: Screen, layout: Layout) -> Iterator[Layer]:
    """The banner, the caption, the panel and the toolbar."""
    builder = _builder(screen, layout, layout.em)
    caption, progress, banner = screen.caption, screen.progress, screen.banner
    if area := layout.caption:
        if banner:
            yield banner_layer(banner, builder, layout)
        yield layer(area, draw_caption_bar, area, caption, progress, builder)
    if area := layout.panel:
        panel = screen.panel if screen.appearance.panel else Panel(screen.panel.players)
        if layout.caption is None:
            yield layer(area, draw_panel, area, panel, builder, banner or caption, progress)
        else:
            yield layer(area, draw_panel, area, panel, builder)
    yield layer(layout.toolbar, draw_toolbar, layout.toolbar, screen.toolbar, builder)


def _overlays(canvas: Canvas, screen: Screen, layout: Layout) -> Iterator[Layer]:
    """The focus ring and the message, which must not cover a sheet's buttons."""
    focus.find_again(canvas)
    if canvas.focused and (area := canvas.focused.visible):
        yield layer(area.inflate((canvas.pixels(0.5),) * 2), focus.draw_ring, area)
    if screen.message:
        above = layout.caption or layout.case.board
        if screen.sheet:
            above = sheet_area(canvas).move(0, -canvas.pixels(4))
        window, covers = canvas.surface.get_rect(), above is layout.caption
        yield message_layer(screen.message, above, window, canvas.em, covers=covers)


def _builder(screen: Screen, layout: Layout, em: float) -> BlockBuilder:
    width, height = layout.size
    return BlockBuilder(screen.board.style, em, width, is_compact=height < _LEAST_ROOMY_HEIGHT * em)


def _draw_picture(canvas: Canvas, picture: pygame.Surface) -> None:
    canvas.surface.blit(picture, (0, 0))


def _draw_desk(surface: pygame.Surface) -> None:
    width, height = surface.get_size()
    bands = 24
    for band in range(bands):
        colour = mixed(palette.DESK_TOP, palette.DESK_BOTTOM, band / bands)
        surface.fill(colour, (0, height * band // bands, width, height // bands + 1))

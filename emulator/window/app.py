"""The window's loop: events in, a picture out whenever something has changed."""

import time
from copy import copy
from pathlib import Path

import pygame

from emulator.attachment import SERVICE_INTERVAL, Attachment, hands_on
from emulator.captions import Hands
from emulator.handheld import Handheld
from emulator.stopwatch import Stopwatch
from emulator.window.animation import Animation
from emulator.window.autopilot import Autopilot
from emulator.window.controls import Controls
from emulator.window.display import open_window
from emulator.window.documents import Documents, Places
from emulator.window.keyboard import Keyboard
from emulator.window.layout import Layout
from emulator.window.mouse import Mouse
from emulator.window.painter import Painter
from emulator.window.sound import Speaker
from emulator.window.state import WindowState

# pygame.event.wait polls every millisecond, which costs more than napping between looks.
_SHORT_NAP_SECONDS, _LONG_NAP_SECONDS = 0.004, 0.02
_ALERT_SECONDS = 1
"""One press is often followed by another."""


class Window:
    def __init__(
        self,
        device: Handheld,
        board: Attachment | None = None,
        warnings: list[str] | None = None,
        places: Places | None = None,
    ) -> None:
        """Whatever is put into `warnings`, now or later, is shown as a message."""
        self.state = WindowState()
        self.is_open = True
        self._device = device
        self._board = board
        self._warnings = [] if warnings is None else warnings
        self._controls = Controls(
            device,
            self.state,
            Animation(device, self.state),
            Autopilot(device, board),
            Documents(device, self.state, places or Places()),
        )
        self._mouse = Mouse(self._controls)
        self._keyboard = Keyboard(self._controls)
        self._painter = Painter()
        self._painted: object = None
        self._painted_phase = 0
        device.buzzer.listeners.append(self._controls.animation.hear)
        open_window()

    def run(self) -> None:
        self.step(0)  # The picture first: sound and engine can follow.
        speaker = Speaker()
        speaker.open()
        self._device.buzzer.listeners.append(speaker.play)
        stopwatch, alert_until = Stopwatch(), 0.0
        idle_nap = SERVICE_INTERVAL if self._board else _LONG_NAP_SECONDS
        while self.is_open:
            self._device.prepare_engine()
            if self.step(stopwatch.lap()):
                alert_until = time.monotonic() + _ALERT_SECONDS
            time.sleep(_SHORT_NAP_SECONDS if time.monotonic() < alert_until else idle_nap)

    def step(self, milliseconds: int) -> bool:
        """Let this much time pass and take in all events. True if more changed than a blink."""
        device, state, autopilot = self._device, self.state, self._controls.autopilot
        device.tick(milliseconds)
        if not state.help_open:
            autopilot.advance(milliseconds)
        if self._board:
            self._board.service()
        for event in pygame.event.get():
            self._handle(event)
        self._controls.animation.advance(milliseconds)
        state.compiling = device.is_compiling
        state.hands = Hands.REST if autopilot.is_active else hands_on(self._board)
        if self._warnings and not state.message:
            state.message = self._warnings.pop(0)
        return self._paint_if_changed()

    def _handle(self, event: pygame.event.Event) -> None:
        layout = Layout(pygame.display.get_surface().get_size())
        match event.type:
            case pygame.QUIT:
                self.is_open = False
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._mouse.down(layout, event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._mouse.up(layout, event.pos)
            case pygame.MOUSEMOTION:
                self._mouse.move(event.pos)
            case pygame.MOUSEWHEEL:
                self._controls.scroll_game_list(-event.y)
            case pygame.KEYDOWN:
                self._keyboard.down(event.key, event.mod)
            case pygame.KEYUP:
                self._keyboard.up(event.key)
            case pygame.TEXTINPUT:
                self._keyboard.type(event.text)
            case pygame.DROPFILE:
                self._controls.documents.open(Path(event.file))
            case pygame.WINDOWEXPOSED:
                self._painted = None

    def _paint_if_changed(self) -> bool:
        surface, device = pygame.display.get_surface(), self._device
        picture = surface.get_size(), device.view, self.state
        phase, self._painted_phase = self._painted_phase, device.lcd.phase
        blinked = phase != self._painted_phase
        if picture != self._painted or (blinked and self.state.covers_lcd):
            self._painted = surface.get_size(), device.view, copy(self.state)
            self._painter.paint(surface, device, self.state)
            pygame.display.set_caption(f"M800 {device.view.full_title}")
            pygame.display.flip()
            return True
        if blinked:
            pygame.display.update(self._painter.repaint_lcd(surface, device))
        return False

"""The window's loop: events in, a picture out whenever something has changed."""

import os
import time
from collections.abc import Callable
from copy import copy
from pathlib import Path

import pygame

from emulator.app.attachment import SERVICE_INTERVAL, Attachment, hands_on
from emulator.app.captions import Hands
from emulator.app.stopwatch import Stopwatch
from emulator.device.device import Device
from emulator.window.animation import Animation
from emulator.window.autopilot import Autopilot
from emulator.window.controls import Controls
from emulator.window.display import open_window
from emulator.window.documents import Documents, Places
from emulator.window.dragging import fetch_events
from emulator.window.keyboard import Keyboard
from emulator.window.layout import NATURAL_SIZE, SIZE_WITH_PANEL, Layout
from emulator.window.mouse import Mouse
from emulator.window.painter import Painter, Picture
from emulator.window.sound import Speaker
from emulator.window.state import WindowState
from emulator.window.study.study import Study
from firmware_sim.core.texts import Text

# pygame.event.wait polls every millisecond, which costs more than napping between looks.
_SHORT_NAP_SECONDS, _LONG_NAP_SECONDS = 0.004, 0.02
_ALERT_SECONDS = 1
"""One press is often followed by another."""
_NO_REVIEW = Text("The review has failed: {reason}")


class Window:
    picture: Picture

    def __init__(
        self,
        device: Device,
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
            Study(device),
        )
        self._mouse = Mouse(self._controls)
        self._keyboard = Keyboard(self._controls)
        self._painter = Painter()
        self._painted: object = None
        self._painted_phase: object = None
        device.buzzer.listeners.append(self._controls.animation.hear)
        open_window(SIZE_WITH_PANEL if device.preferences.panel else NATURAL_SIZE)
        self._show(0)  # The picture first: sound and engine can follow.

    def run(self) -> None:
        speaker = Speaker()
        speaker.open()
        self._device.buzzer.listeners.append(speaker.play)
        stopwatch, alert_until = Stopwatch(), 0.0
        idle_nap = SERVICE_INTERVAL if self._board else _LONG_NAP_SECONDS

        def events() -> list[pygame.event.Event]:
            if os.name == "nt":
                return fetch_events(meanwhile=lambda: self._keep_up(stopwatch.lap()))
            return pygame.event.get()

        while self.is_open:
            self._device.prepare_engine()
            if self.step(stopwatch.lap(), events):
                alert_until = time.monotonic() + _ALERT_SECONDS
            time.sleep(_SHORT_NAP_SECONDS if time.monotonic() < alert_until else idle_nap)

    def step(
        self, milliseconds: int, events: Callable[[], list[pygame.event.Event]] = pygame.event.get
    ) -> bool:
        """Let this much time pass and take in all events. True if more changed than the time."""
        self._keep_up(milliseconds)
        for event in events():
            self._handle(event)
        return self._show(milliseconds)

    def _keep_up(self, milliseconds: int) -> None:
        self._device.tick(milliseconds)
        if not (self.state.has_sheet or self._controls.study.coach.holds_up_play):
            self._controls.autopilot.advance(milliseconds)
        if self._board:
            self._board.service()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._show(0)  # An event just before it may have changed what lies there.
        match event.type:
            case pygame.QUIT:
                self.is_open = False
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._mouse.down(self.picture, event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._mouse.up(self.picture, event.pos)
            case pygame.MOUSEMOTION:
                self._mouse.move(event.pos)
            case pygame.MOUSEWHEEL:
                self._controls.scroll(-event.y)
            case pygame.KEYDOWN:
                self._keyboard.down(event.key, event.mod, event.scancode)
            case pygame.KEYUP:
                self._keyboard.up(event.key)
            case pygame.TEXTINPUT:
                self._keyboard.type(event.text)
            case pygame.DROPFILE:
                self._controls.documents.open(Path(event.file))
            case pygame.WINDOWEXPOSED:
                self._painted = None

    def _show(self, milliseconds: int) -> bool:
        device, state, controls = self._device, self.state, self._controls
        if failure := controls.study.advance(milliseconds):
            self._warnings.append(_NO_REVIEW(device.view.settings.language, reason=failure))
        controls.animation.advance(milliseconds, controls.study.shown.view)
        state.lesson = controls.study.lesson
        state.compiling, state.opponent = device.is_compiling, device.opponent_name
        state.clocks = device.view.clocks
        state.is_stamping &= device.view.is_setting_up
        state.hands = Hands.REST if controls.autopilot.is_active else hands_on(self._board)
        if self._warnings and not state.message:
            state.message = self._warnings.pop(0)
        return self._paint_if_changed(controls.study.shown)

    def _paint_if_changed(self, device: Device) -> bool:
        surface = pygame.display.get_surface()
        # A clock's second gives a new view, but with the same history.
        facts = surface.get_size(), device.view.history, self.state
        phase, self._painted_phase = self._painted_phase, (device.lcd.phase, self.state.clocks)
        blinked = phase != self._painted_phase
        if facts != self._painted or (blinked and self.state.covers_lcd):
            self._painted = surface.get_size(), device.view.history, copy(self.state)
            layout = Layout(surface.get_size(), device.preferences.panel)
            self.picture = self._painter.paint(surface, layout, device, self.state)
            if pygame.display.get_caption()[0] != (title := f"M800 {device.view.full_title}"):
                pygame.display.set_caption(title)
            pygame.display.flip()
            return True
        if blinked:
            layout = self.picture.layout
            pygame.display.update(self._painter.repaint_time(surface, layout, device, self.state))
        return False

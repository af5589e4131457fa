"""The window's loop: events go to the application, and its screen is painted when it changes."""

import gc
import io
import math
import os
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path

import pygame
from pygame.event import Event

from emulator.app.actions import (
    Action,
    KeyDown,
    KeyUp,
    OpenFile,
    Paste,
    ReadClipboard,
    Resized,
    SaveScreenshot,
    WriteClipboard,
)
from emulator.app.application import Application
from emulator.app.screen import Screen
from emulator.app.stopwatch import Stopwatch
from emulator.window.animation import Animator
from emulator.window.display import open_display, read_clipboard, write_clipboard
from emulator.window.keyboard import Keyboard
from emulator.window.painter import Frame, Painter, paint_unseen
from emulator.window.pointer import Pointer
from emulator.window.sound import Speaker
from emulator.window.system import fetch_events_on_windows
from emulator.window.widgets.containers import split_columns
from firmware_sim.machine.effects import Tone

# pygame.event.wait polls every millisecond, which costs more than sleeping between looks.
_SHORT_SLEEP_SECONDS, _LONG_SLEEP_SECONDS = 0.004, 0.02
_ALERT_SECONDS = 1
"""For so long after a change the sleeps are short, since one press is often followed by another."""
_FRAME_SECONDS = 1 / 60
_KEY_REPEAT_MS = 400, 60
_RESIZE_SETTLES_MS = 150
_PRELOAD_STEPS = 6


class Window:
    frame: Frame
    """The picture that is on the screen."""

    def __init__(self, application: Application) -> None:
        self.is_open = True
        self._application = application
        self._painter = Painter()
        self._animator = Animator()
        self._speaker = Speaker()
        self._pointer = Pointer(self._do, self._animator)
        self._keyboard = Keyboard(self._do)
        self._is_stale = False
        """Whether input may have changed the picture in ways that the screen does not show."""
        self._is_full_screen = False
        self._stretched: pygame.Surface | None = None
        """The last picture, while it stands in for a new one because the size keeps changing."""
        self._steady_ms = 0
        """How long the window has had its size."""
        screen = application.screen
        self._display = open_display(screen.appearance.size)
        self._size = self._display.size
        pygame.key.set_repeat(*_KEY_REPEAT_MS)
        self._display.set_title(f"M800 {screen.title}")
        self._follow_full_screen(screen)
        self.frame = self._painter.paint(self._display.surface, screen)
        self._display.show()
        self._preloading = self._preload()

    def run(self) -> None:
        """Returns when the window is closed. The first picture is up before sound and engine."""
        application, stopwatch, alert_until = self._application, Stopwatch(), 0.0
        gc.freeze()  # Or a full collection, which visits every module, would delay some press.
        self._speaker.open()
        application.start_engines()
        application.look_for_board()

        def events() -> list[Event]:
            if os.name != "nt":
                return pygame.event.get()
            return fetch_events_on_windows(
                lambda: application.tick(stopwatch.lap()), application.tick_interval
            )

        waiting: list[Event] = []
        while self.is_open:
            start, source, waiting = time.monotonic(), waiting.copy if waiting else events, []
            if self.step(stopwatch.lap(), source):
                alert_until = start + _ALERT_SECONDS
                pause = max(0.001, start + _FRAME_SECONDS - time.monotonic())
                time.sleep(min(pause, 2 * _SHORT_SLEEP_SECONDS))
            elif next(self._preloading, False):
                continue
            elif start < alert_until:
                time.sleep(_SHORT_SLEEP_SECONDS)
            else:
                waiting = _await_events(events, application.tick_interval)

    def step(self, milliseconds: int, events: Callable[[], list[Event]] = pygame.event.get) -> bool:
        """Lets this much time pass and takes in all events. True if all was painted anew."""
        self._application.tick(milliseconds)
        self._pointer.advance(milliseconds)
        for event in events():
            self._handle(event)
        self._take_effects()
        return self._refresh(milliseconds)

    def _preload(self) -> Iterator[bool]:
        """Fills the caches that make a sheet slow to open at first, in steps too short to feel."""
        strips = split_columns(self.frame.canvas.surface.get_rect(), *[1] * _PRELOAD_STEPS)
        for sheet in self._application.preload():
            yield True
            if sheet:
                for strip in strips:
                    paint_unseen(self.frame, sheet, strip)
                    yield True

    def _do(self, action: Action) -> None:
        match action:
            case KeyDown(key):
                self._animator.press_key(key)
            case KeyUp(key):
                self._animator.release_key(key)
        self._application.do(action)

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.TEXTINPUT):
            self._catch_up()
        elif event.type == pygame.MOUSEMOTION and not self._pointer.is_down:
            return
        frame, pointer, pixel_at = self.frame, self._pointer, self._display.pixel_at
        widgets_before = deepcopy(self._painter.state)
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.is_open = False
            case pygame.MOUSEBUTTONDOWN if event.button in (
                pygame.BUTTON_LEFT,
                pygame.BUTTON_RIGHT,
            ):
                has_shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                draws = event.button == pygame.BUTTON_RIGHT or has_shift
                is_finger = getattr(event, "touch", False)
                pointer.down(
                    frame, pixel_at(event.pos), event.button, draws=draws, is_finger=is_finger
                )
            case pygame.MOUSEBUTTONUP:
                pointer.up(frame, pixel_at(event.pos), event.button)
            case pygame.MOUSEMOTION:
                pointer.move(frame, pixel_at(event.pos))
            case pygame.MOUSEWHEEL:
                pointer.wheel(frame, pixel_at(pygame.mouse.get_pos()), -event.y)
            case pygame.KEYDOWN if event.key == pygame.K_F12:
                self._save_screenshot()
            case pygame.KEYDOWN:
                self._keyboard.down(frame, event.key, event.mod, event.scancode)
            case pygame.KEYUP:
                self._keyboard.up(event.key)
            case pygame.TEXTINPUT:
                self._keyboard.type(frame, event.text)
            case pygame.DROPFILE:
                self._do(OpenFile(Path(event.file)))
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._is_stale = True
        self._is_stale |= self._painter.state != widgets_before

    def _save_screenshot(self) -> None:
        png = io.BytesIO()
        pygame.image.save(self._display.surface, png, "png")
        self._do(SaveScreenshot(png.getvalue()))

    def _take_effects(self) -> None:
        for effect in self._application.take_effects():
            match effect:
                case WriteClipboard(text):
                    write_clipboard(text)
                case ReadClipboard():
                    self._do(Paste(read_clipboard()))
                case Tone():
                    self._speaker.play(effect)
                    if effect is Tone.ERROR:
                        self._animator.buzz()

    def _catch_up(self) -> None:
        """Paints now, since an event just before a click or a key may have moved something."""
        self._follow_size(0)
        self._stretched = None
        self._refresh(0)

    def _follow_size(self, milliseconds: int) -> None:
        """A new size makes every sprite anew, which is too slow for each step of a drag."""
        self._steady_ms += milliseconds
        if self._display.size != self._size:
            self._size, self._is_stale, self._steady_ms = self._display.size, True, 0
            if not self._is_full_screen:
                self._do(Resized(self._size))
            if self._stretched is None:  # The system has already discarded its pixels.
                self._stretched = pygame.Surface(self.frame.layout.size, 0, self._display.surface)
                self._painter.paint(self._stretched, self.frame.screen, self.frame.transients)
        elif self._stretched and self._steady_ms >= _RESIZE_SETTLES_MS:
            self._stretched, self._preloading = None, self._preload()
        if self._stretched and self._steady_ms == 0:
            surface = self._display.surface
            pygame.transform.scale(self._stretched, surface.get_size(), surface)

    def _refresh(self, milliseconds: int) -> bool:
        """Brings the picture up to date. True if all of it had to be painted."""
        display, frame, screen = self._display, self.frame, self._application.screen
        self._follow_full_screen(screen)
        self._follow_size(milliseconds)
        transients = self._animator.advance(milliseconds, screen)
        if self._stretched:
            display.show()
            return True
        if not self._is_stale and transients == frame.transients:
            if screen is frame.screen:
                return False
            if updated := self._painter.update(frame, screen):
                self.frame, areas = updated
                display.show(areas)
                return False
        if screen.title != frame.screen.title:
            display.set_title(f"M800 {screen.title}")
        self.frame, self._is_stale = self._painter.paint(display.surface, screen, transients), False
        display.show()
        return True

    def _follow_full_screen(self, screen: Screen) -> None:
        if screen.appearance.full_screen != self._is_full_screen:
            self._is_full_screen, self._is_stale = screen.appearance.full_screen, True
            self._display.set_full_screen(self._is_full_screen)


def _await_events(events: Callable[[], list[Event]], seconds: float) -> list[Event]:
    """Returns the first events that come within this time. Looking costs far less than a step."""
    looks = math.ceil(seconds / _LONG_SLEEP_SECONDS)
    for _ in range(looks):
        time.sleep(seconds / looks)
        if found := events():
            return found
    return []

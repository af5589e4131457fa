"""The window's loop: events go to the application, and its screen is painted when it changes."""

import gc
import io
import sys
import time
from collections.abc import Iterable, Iterator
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
from emulator.window.animation import Animator, Transients
from emulator.window.display import open_display, read_clipboard, write_clipboard
from emulator.window.keyboard import Keyboard
from emulator.window.painter import Frame, Painter, paint_unseen
from emulator.window.pointer import Pointer
from emulator.window.sound import Speaker
from emulator.window.system import EventQueue
from emulator.window.widgets.containers import split_columns
from firmware_sim.machine.effects import Tone

_FRAME_SECONDS = 1 / 60
_REST_SECONDS = 0.004
"""The pause after each picture, so that a quick mouse cannot keep the processor busy."""
_ALERT_SECONDS = 1
"""For so long after an action there is a step for every frame, so that a reply shows at once."""
_SWITCH_SECONDS = 0.0005
"""How long the window waits for the GIL, each time that a review's thread has taken it."""
_KEY_REPEAT_MS = 400, 60
_RESIZE_SETTLES_MS = 150
_PRELOAD_STEPS = 6


class Window:
    """An open window that shows an application."""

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
        self._is_full_screen = False
        self._stretched: pygame.Surface | None = None
        """The last picture, while it stands in for a new one because the size keeps changing."""
        self._steady_ms = 0
        """How long the window has had its size."""
        self._alert_until = 0.0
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
        """Run until the window is closed. The first picture is up before sound and engine."""
        application, stopwatch = self._application, Stopwatch()
        gc.freeze()  # Or a full collection, which visits every module, would delay some press.
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._speaker.open()
        application.start_engines()
        application.look_for_board()
        queue = EventQueue(lambda: application.tick(stopwatch.lap()))
        patience = 0.0
        while self.is_open:
            events = queue.take(patience)
            start = time.monotonic()
            if self.step(stopwatch.lap(), events):
                time.sleep(_REST_SECONDS)
            patience = application.tick_interval
            if self._is_moving or start < self._alert_until:
                patience = min(patience, start + _FRAME_SECONDS - time.monotonic())
            if not self._is_moving and next(self._preloading, False):
                patience = 0

    def step(self, milliseconds: int, events: Iterable[Event] = ()) -> bool:
        """Let this much time pass, and then take in the events. True if anything was painted."""
        self._application.tick(milliseconds)
        self._pointer.advance(milliseconds)
        before = self.frame
        for event in events:
            self._handle(event)
        self._take_effects()
        self._refresh(milliseconds)
        return self.frame is not before and bool(self.frame.painted)

    @property
    def _is_moving(self) -> bool:
        """Whether the picture will change by itself in the next frame or so."""
        is_animated = self.frame.transients != Transients()
        return is_animated or self._pointer.is_down or self._stretched is not None

    def _preload(self) -> Iterator[bool]:
        """Fill the caches that make a sheet slow to open at first, in steps too short to feel."""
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
        self._alert_until = time.monotonic() + _ALERT_SECONDS

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.TEXTINPUT):
            self._catch_up()
        elif event.type == pygame.MOUSEMOTION and not self._pointer.is_down:
            return
        frame, pointer, pixel_at = self.frame, self._pointer, self._display.pixel_at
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
                self._painter.invalidate()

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
        """Paint now, since an event just before a click or a key may have moved something."""
        self._follow_size(0)
        self._stretched = None
        self._refresh(0)

    def _follow_size(self, milliseconds: int) -> None:
        """Stretch the last picture until the size settles, since a new one needs new sprites."""
        self._steady_ms += milliseconds
        if self._display.size != self._size:
            self._size, self._steady_ms = self._display.size, 0
            if not self._is_full_screen:
                self._do(Resized(self._size))
            surface = self._display.surface
            if self._stretched is None:  # The system has already discarded its pixels.
                self._stretched = pygame.Surface(self.frame.layout.size, 0, surface)
                self._painter.paint(self._stretched, self.frame.screen, self.frame.transients)
            self._painter.invalidate()
            pygame.transform.scale(self._stretched, surface.get_size(), surface)
        elif self._stretched and self._steady_ms >= _RESIZE_SETTLES_MS:
            self._stretched, self._preloading = None, self._preload()

    def _refresh(self, milliseconds: int) -> None:
        """Bring the picture up to date."""
        display, frame, screen = self._display, self.frame, self._application.screen
        self._follow_full_screen(screen)
        self._follow_size(milliseconds)
        transients = self._animator.advance(milliseconds, screen)
        if self._stretched:
            display.show()
        elif screen is not frame.screen or transients != frame.transients or self._painter.is_stale:
            if screen.title != frame.screen.title:
                display.set_title(f"M800 {screen.title}")
            self.frame = self._painter.paint(display.surface, screen, transients)
            display.show(self.frame.painted)

    def _follow_full_screen(self, screen: Screen) -> None:
        if screen.appearance.full_screen != self._is_full_screen:
            self._is_full_screen = screen.appearance.full_screen
            self._display.set_full_screen(self._is_full_screen)
            self._painter.invalidate()

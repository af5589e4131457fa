"""The window as the system sees it: its size, its title, full screen, and the clipboard."""

import os
from typing import Any

import pygame

from emulator.drawing.pieces import stone_svg
from emulator.drawing.shapes import Point
from emulator.window.layout import NATURAL_SIZE
from emulator.window.system import silenced_stderr
from emulator.window.widgets.sprites import Size, stamp
from firmware_sim.core.board import Side

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_SHARE_OF_SCREEN = 0.9
_SMALLEST = 320, 320
_SDL_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # The click that focuses the window counts.
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Otherwise Windows stretches and blurs it.
}
_CLIPBOARD_TYPE = "text/plain;charset=utf-8"

_pygame: Any = pygame
"""For what only pygame-ce has."""


def has_display() -> bool:
    """Start SDL's video, and return whether it has a screen that somebody can see."""
    for hint, value in _SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        with silenced_stderr():
            pygame.display.init()
    except pygame.error:
        return False
    return "SDL_VIDEODRIVER" in os.environ or pygame.display.get_driver() not in _INVISIBLE_DRIVERS


def first_size(screen: Size, remembered: Size | None = None) -> Size:
    """The remembered size as far as it fits the screen, or else one that sits well on it."""
    if remembered:
        width, height = (
            max(a, min(b, c)) for a, b, c in zip(_SMALLEST, remembered, screen, strict=True)
        )
        return width, height
    fitting = min(screen[0] / NATURAL_SIZE[0], screen[1] / NATURAL_SIZE[1])
    if screen[0] < screen[1] or fitting < 1:  # A small or upright screen has no room to spare.
        return screen[0], round(screen[1] * (1 if min(screen) <= 600 else _SHARE_OF_SCREEN))
    # In quarters, the LCD's dots get whole pixels.
    scale = max(4, int(4 * _SHARE_OF_SCREEN * fitting)) / 4
    return round(NATURAL_SIZE[0] * scale), round(NATURAL_SIZE[1] * scale)


def open_display(remembered: Size | None) -> "Display":
    """Open the window, at its remembered size if there is one."""
    if pygame.display.get_driver() == "x11":
        # X11 can show plain pixels; loading OpenGL for that costs start-up time and memory.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    icon.blit(stamp(stone_svg(Side.BLACK, 48), 42), (18, 2))
    icon.blit(stamp(stone_svg(Side.WHITE, 48), 42), (2, 18))
    pygame.display.set_allow_screensaver(True)
    size = first_size(pygame.display.get_desktop_sizes()[0], remembered)
    return (HighDpiDisplay if hasattr(pygame, "Window") else Display)(size, icon)


class Display:
    """A window by `pygame.display`, which a Retina screen shows at half its resolution."""

    def __init__(self, size: Size, icon: pygame.Surface) -> None:
        self._windowed_size = size
        pygame.display.set_icon(icon)
        pygame.display.set_caption("M800")
        pygame.display.set_mode(size, pygame.RESIZABLE)

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface()

    @property
    def size(self) -> Size:
        """In the units of the desktop and the mouse, which need not be pixels."""
        return self.surface.get_size()

    def pixel_at(self, position: Point) -> Point:
        scale = self.surface.get_width() / max(1, self.size[0])
        return position[0] * scale, position[1] * scale

    def show(self, areas: list[pygame.Rect] | None = None) -> None:
        """Put what has been painted on the screen: these areas, or everything."""
        if areas is None:
            pygame.display.flip()
        else:
            pygame.display.update(areas)

    def set_title(self, title: str) -> None:
        pygame.display.set_caption(title)

    def set_full_screen(self, is_on: bool) -> None:
        if is_on:
            self._windowed_size = self.size
            pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            # The first call only leaves full screen: a size that is set before then is lost.
            pygame.display.set_mode(self.size, pygame.RESIZABLE)
            pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)


class HighDpiDisplay(Display):
    """A window by pygame-ce's `Window`, which has every pixel of a Retina screen."""

    def __init__(self, size: Size, icon: pygame.Surface) -> None:
        self._window = _pygame.Window("M800", size, resizable=True, allow_high_dpi=True)
        self._window.set_icon(icon)

    @property
    def surface(self) -> pygame.Surface:
        surface: pygame.Surface = self._window.get_surface()
        return surface

    @property
    def size(self) -> Size:
        width, height = self._window.size
        return width, height

    def show(self, areas: list[pygame.Rect] | None = None) -> None:
        if areas != []:
            self._window.flip()

    def set_title(self, title: str) -> None:
        self._window.title = title

    def set_full_screen(self, is_on: bool) -> None:
        if is_on:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()


def read_clipboard() -> str:
    """The text on the clipboard, or "". pygame-ce has a newer call for it than pygame."""
    if hasattr(pygame.scrap, "get_text"):
        return str(_pygame.scrap.get_text())
    pygame.scrap.init()
    return (pygame.scrap.get(_CLIPBOARD_TYPE) or b"").rstrip(b"\0").decode(errors="replace")


def write_clipboard(text: str) -> None:
    """Put a text on the clipboard."""
    if hasattr(pygame.scrap, "put_text"):
        _pygame.scrap.put_text(text)
    else:
        pygame.scrap.init()
        pygame.scrap.put(_CLIPBOARD_TYPE, text.encode())

"""Opens the window."""

import os

import pygame

from emulator.window.board.sprites import stone
from emulator.window.hush import hushed
from emulator.window.shapes import Size, put
from firmware_sim.core.board import Side

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_SHARE_OF_SCREEN = 0.9
_SDL_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # The click that focuses the window counts.
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Otherwise Windows stretches and blurs it.
}


def has_display() -> bool:
    for hint, value in _SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        with hushed():
            pygame.display.init()
    except pygame.error:
        return False
    return "SDL_VIDEODRIVER" in os.environ or pygame.display.get_driver() not in _INVISIBLE_DRIVERS


def open_window(natural: Size) -> None:
    if pygame.display.get_driver() == "x11":
        # X11 can show plain pixels; loading OpenGL for that costs start-up time and memory.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    put(icon, stone(Side.BLACK, 40), (39, 23))
    put(icon, stone(Side.WHITE, 40), (23, 38))
    pygame.display.set_icon(icon)
    pygame.display.set_caption("M800")
    pygame.display.set_allow_screensaver(True)
    size = first_size(pygame.display.get_desktop_sizes()[0], natural)
    pygame.display.set_mode(size, pygame.RESIZABLE)


def first_size(screen: Size, natural: Size) -> Size:
    """As large as sits well on the screen, in steps that give the LCD's dots whole pixels."""
    fitting = min(screen[0] / natural[0], screen[1] / natural[1])
    share = _SHARE_OF_SCREEN if fitting >= 1.25 else 1
    scale = max(1, int(4 * share * fitting)) / 4
    return round(natural[0] * scale), round(natural[1] * scale)

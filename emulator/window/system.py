"""Ways round what operating systems and their C libraries do to a window."""

import ctypes
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import pygame

_STANDARD_ERROR = 2
_XlibErrorHandler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)
_installed_handlers: list[object] = []
"""Xlib's pointer to a handler does not keep it alive."""
_DRIVERS_THAT_BLOCK = "x11", "wayland", "cocoa"
"""With these, SDL sleeps until an event comes. With others we look every `_POLL_SECONDS`."""
_POLL_SECONDS = 0.015


@contextmanager
def silenced_stderr() -> Iterator[None]:
    """Hide C libraries' complaints while SDL looks for a screen or a speaker."""
    with os.fdopen(os.dup(_STANDARD_ERROR), "w") as kept, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), _STANDARD_ERROR)


def on_lost_display(clean_up: Callable[[], None]) -> None:
    """Have `clean_up` called if the X server goes away.

    Xlib then ends the process from C, past every `finally`.
    """

    def end(display: int) -> NoReturn:
        try:
            clean_up()
        finally:
            os._exit(1)

    if pygame.display.get_driver() == "x11":
        _installed_handlers.append(_XlibErrorHandler(end))
        ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(_installed_handlers[-1])


class EventQueue:
    """The window's events, which can be waited for without using the processor.

    Windows holds events back while the window is dragged or sized. For as long as that lasts,
    another thread calls `meanwhile`, so that clocks and boards go on. It must not draw.
    """

    def __init__(self, meanwhile: Callable[[], None]) -> None:
        self._meanwhile = meanwhile
        self._worker = ThreadPoolExecutor(1, "window-drag")
        self._sdl = None
        if pygame.display.get_driver() in _DRIVERS_THAT_BLOCK:
            # A library's symbols include those of the libraries that it has loaded.
            self._sdl = ctypes.CDLL(pygame.display.__file__)

    def take(self, seconds: float) -> list[pygame.event.Event]:
        """The events that have come, or else the first that come within this time."""
        seconds = max(0, seconds)
        if self._sdl:
            # `pygame.event.wait` would look every millisecond, which takes 2% of a core.
            self._sdl.SDL_WaitEventTimeout(None, math.ceil(1000 * seconds))
            return pygame.event.get()
        deadline = time.monotonic() + seconds
        while not (events := self._fetch()) and (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, _POLL_SECONDS))
        return events

    def _fetch(self) -> list[pygame.event.Event]:
        return self._fetch_on_windows() if os.name == "nt" else pygame.event.get()

    def _fetch_on_windows(self) -> list[pygame.event.Event]:
        is_back = threading.Event()

        def keep_going() -> None:
            while not is_back.wait(_POLL_SECONDS):
                self._meanwhile()

        task = self._worker.submit(keep_going)
        try:
            first = pygame.event.wait(1)  # Unlike `get`, it lets other threads run.
        finally:
            is_back.set()
            task.result()
        return [first, *pygame.event.get(pump=False)] if first.type != pygame.NOEVENT else []

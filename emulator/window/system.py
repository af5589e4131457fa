"""Ways round what operating systems and their C libraries do to a window."""

import ctypes
import os
import threading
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
_drag_worker = ThreadPoolExecutor(1, "window-drag")


@contextmanager
def silenced_stderr() -> Iterator[None]:
    """Hides C libraries' complaints while SDL looks for a screen or a speaker."""
    with os.fdopen(os.dup(_STANDARD_ERROR), "w") as kept, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), _STANDARD_ERROR)


def on_lost_display(clean_up: Callable[[], None]) -> None:
    """Has `clean_up` called if the X server goes away.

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


def fetch_events_on_windows(
    meanwhile: Callable[[], None], interval: float
) -> list[pygame.event.Event]:
    """The waiting events. Windows does not return them while the window is dragged or sized.

    For as long as that lasts, another thread calls `meanwhile` every `interval` seconds, so that
    clocks and boards go on. It must not draw.
    """
    is_back = threading.Event()

    def keep_going() -> None:
        while not is_back.wait(interval):
            meanwhile()

    task = _drag_worker.submit(keep_going)
    try:
        first = pygame.event.wait(1)  # Unlike `get`, it lets other threads run.
    finally:
        is_back.set()
        task.result()
    return [first, *pygame.event.get(pump=False)]

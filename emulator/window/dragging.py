"""Windows keeps a program in its call for events for as long as the window is dragged or sized."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pygame

from emulator.app.attachment import SERVICE_INTERVAL

_stand_in = ThreadPoolExecutor(1, "stand-in")


def fetch_events(meanwhile: Callable[[], None]) -> list[pygame.event.Event]:
    """If that takes long, another thread calls `meanwhile` again and again. It must not draw."""
    is_back = threading.Event()

    def carry_on() -> None:
        while not is_back.wait(SERVICE_INTERVAL):
            meanwhile()

    task = _stand_in.submit(carry_on)
    try:
        first = pygame.event.wait(1)  # Unlike `get`, it lets other threads run.
    finally:
        is_back.set()
        task.result()
    return [first, *pygame.event.get(pump=False)]

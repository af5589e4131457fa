"""When the X server goes away, Xlib ends the process from C, past every `finally`."""

import ctypes
import os
from collections.abc import Callable
from typing import NoReturn

import pygame

_Handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)
_installed: list[object] = []
"""Xlib's pointer to a handler does not keep it alive."""


def on_lost_display(last_act: Callable[[], None]) -> None:
    def end(display: int) -> NoReturn:
        try:
            last_act()
        finally:
            os._exit(1)

    if pygame.display.get_driver() == "x11":
        _installed.append(_Handler(end))
        ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(_installed[-1])

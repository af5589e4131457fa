"""The pygame front end: it turns events into actions, and a screen into pixels.

Only `render` is public.
"""

import os

# pygame reads both as it is imported. Its greeting would land on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "m800")

from emulator.window.painter import render

__all__ = ["render"]

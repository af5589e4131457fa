"""The pygame front end. Only `render` is public."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # It would land on standard output.

from emulator.window.painter import render

__all__ = ["render"]

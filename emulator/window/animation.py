"""The short-lived parts of the picture, which belong to the window and not to the application."""

from typing import NamedTuple

from emulator.app.screen import Banner, Screen
from emulator.window.board.motion import Motion, motion_between
from emulator.window.board.pieces import Drag
from firmware_sim.core.board import Square
from firmware_sim.core.position import Path
from firmware_sim.machine.events import Key

CONFETTI_MS = 2600
_KEY_DOWN_MS = 110
_BUZZ_MS = 450


class Transients(NamedTuple):
    """What is drawn on top of a screen at one moment."""

    motion: Motion | None = None
    drag: Drag | None = None
    sketch: Path = ()
    """The arrow that is being drawn."""
    key_down: Key | None = None
    is_buzzing: bool = False
    confetti_ms: int | None = None


class Animator:
    """Works out the transients from the passing time, the pointer and the changing screen."""

    def __init__(self) -> None:
        self.drag: Drag | None = None
        self.sketch: Path = ()
        self._now = Transients()
        self._seen: Screen | None = None
        self._celebrated: Banner | None = None
        self._dropped_on: Square | None = None
        self._key: Key | None = None
        self._is_key_held = False
        self._key_ms = self._buzz_ms = 0

    def press_key(self, key: Key) -> None:
        """Show a key as down, for long enough to be seen however briefly it is pressed."""
        self._key, self._is_key_held, self._key_ms = key, True, _KEY_DOWN_MS

    def release_key(self, key: Key) -> None:
        self._is_key_held &= key is not self._key

    def skip_slide(self, target: Square | None) -> None:
        """Leave out the next slide to this square, as the player has dragged the piece there."""
        self._dropped_on = target

    def buzz(self) -> None:
        self._buzz_ms = _BUZZ_MS

    def advance(self, milliseconds: int, screen: Screen) -> Transients:
        """Let time pass, and start whatever the change to this screen calls for."""
        seen, now = self._seen or screen, self._now
        motion = now.motion and now.motion.later(milliseconds)
        if screen.board is not seen.board and screen.board.pieces != seen.board.pieces:
            motion = motion_between(seen.board, screen.board, self._dropped_on)
        elif screen.board.style is not seen.board.style:
            motion = None
        confetti_ms = None
        if screen.banner and screen.banner.celebrates and screen.banner != self._celebrated:
            self._celebrated, confetti_ms = screen.banner, 0
        elif now.confetti_ms is not None and now.confetti_ms + milliseconds < CONFETTI_MS:
            confetti_ms = now.confetti_ms + milliseconds
        self._now = Transients(
            motion=motion,
            drag=self.drag,
            sketch=self.sketch,
            key_down=self._key if self._is_key_held or self._key_ms > 0 else None,
            is_buzzing=self._buzz_ms > 0,
            confetti_ms=confetti_ms,
        )
        self._key_ms -= milliseconds
        self._buzz_ms -= milliseconds
        self._seen, self._dropped_on = screen, None
        return self._now

"""The short-lived parts of the picture: pieces on the move, a key going down, the buzz lamp."""

from emulator.device.device import Device
from emulator.device.view import View
from emulator.window.board.motion import motion_between
from emulator.window.state import WindowState
from firmware_sim.core.board import Square
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key

_KEY_DOWN_MS = 110
_BUZZ_MS = 450


class Animation:
    def __init__(self, device: Device, state: WindowState) -> None:
        self._device = device
        self._state = state
        self._seen = device.view
        self._carried: Square | None = None
        self._key_ms = self._buzz_ms = 0

    def show_key(self, key: Key) -> None:
        """However briefly it is pressed, a key is seen to go down."""
        self._state.key_down, self._key_ms = key, _KEY_DOWN_MS

    def skip_slide(self, target: Square) -> None:
        """The player has carried the piece there already."""
        self._carried = target

    def hear(self, tone: Tone) -> None:
        if tone is Tone.ERROR:
            self._buzz_ms = _BUZZ_MS

    def advance(self, milliseconds: int, view: View) -> None:
        """`view` is what is shown, which may be another ply than the device's own."""
        state = self._state
        state.buzzing = self._buzz_ms > 0
        if self._key_ms <= 0:
            state.key_down = self._device.keypad.held
        self._key_ms -= milliseconds
        self._buzz_ms -= milliseconds
        if view.scene.pieces != self._seen.scene.pieces:
            state.motion = motion_between(self._seen, view, self._carried)
        elif state.motion:
            state.motion = state.motion.later(milliseconds)
        self._seen, self._carried = view, None

"""The short-lived parts of the picture: a stone in flight, a key going down, the buzz lamp."""

from emulator.handheld import Handheld
from emulator.view import Key, Path, Tone, View
from emulator.window.state import Flight, WindowState

_HOP_MS = 160
_KEY_DOWN_MS = 110
_BUZZ_MS = 450


class Animation:
    def __init__(self, device: Handheld, state: WindowState) -> None:
        self._device = device
        self._state = state
        self._seen = device.view
        self._key_ms = self._buzz_ms = 0

    def show_key(self, key: Key) -> None:
        """However briefly it is pressed, a key is seen to go down."""
        self._state.key_down, self._key_ms = key, _KEY_DOWN_MS

    def skip_flight(self) -> None:
        """The player has carried the stone there already."""
        self._seen, self._state.flight = self._device.view, None

    def hear(self, tone: Tone) -> None:
        if tone is Tone.ERROR:
            self._buzz_ms = _BUZZ_MS

    def advance(self, milliseconds: int) -> None:
        state, view = self._state, self._device.view
        state.buzzing = self._buzz_ms > 0
        if self._key_ms <= 0:
            state.key_down = self._device.keypad.held
        self._key_ms -= milliseconds
        self._buzz_ms -= milliseconds
        if view.scene.pieces != self._seen.scene.pieces:
            path = _travelled(self._seen, view)
            state.flight = Flight(path) if path else None
        if flight := state.flight:
            flown = flight.hops_flown + milliseconds / _HOP_MS
            state.flight = Flight(flight.path, flown) if flown < len(flight.path) - 1 else None
        self._seen = view


def _travelled(before: View, after: View) -> Path:
    """The way that one stone took, if that is all that has changed."""
    left = before.scene.pieces.keys() - after.scene.pieces.keys()
    reached = after.scene.pieces.keys() - before.scene.pieces.keys()
    if len(left) != 1 or len(reached) != 1:
        return ()
    ends = (*left, *reached)
    route = before.scene.route or (after.last_move.path if after.last_move else ())
    start, end = (route.index(square) if square in route else -1 for square in ends)
    return route[start : end + 1] if 0 <= start < end else ends

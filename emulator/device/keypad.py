"""The keys, and the repeat of a held arrow key."""

from firmware_sim.machine.events import Key

REPEAT_DELAY_MS = 450
REPEAT_INTERVAL_MS = 150

KEY_NAMES = {**Key.__members__, "▲": Key.UP, "▼": Key.DOWN, "ENTER": Key.E}


class Keypad:
    def __init__(self) -> None:
        self.held: Key | None = None
        self._until_repeat = 0

    def hold(self, key: Key) -> None:
        self.held = key
        self._until_repeat = REPEAT_DELAY_MS

    def release(self, key: Key | None) -> None:
        if key is self.held:
            self.held = None

    def advance(self, milliseconds: int) -> list[Key]:
        """The repeats that fall due in this time."""
        if self.held not in (Key.UP, Key.DOWN):
            return []
        repeats = max(0, 1 + (milliseconds - self._until_repeat) // REPEAT_INTERVAL_MS)
        self._until_repeat += repeats * REPEAT_INTERVAL_MS - milliseconds
        return [self.held] * repeats

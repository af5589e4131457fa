"""Makes prompted presses for the player, one hop at a time."""

from emulator.app.attachment import Attachment
from emulator.device.device import Device
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation

_COMPUTER_PRESS_MS = 380
_HISTORY_PRESS_MS = 170


class Autopilot:
    def __init__(self, device: Device, board: Attachment | None) -> None:
        self._device = device
        self._board = board
        self._waited_ms = 0

    @property
    def is_active(self) -> bool:
        match self._device.view.scene.situation:
            case Situation.TAKE_BACK | Situation.REPLAY:
                return self._board is None
            case Situation.COMPUTER_MOVE if not (self._board and self._board.senses_pieces):
                return self._device.preferences.automatic_presses
            case _:
                return False

    def advance(self, milliseconds: int) -> None:
        self._waited_ms = self._waited_ms + milliseconds if self.is_active else 0
        interval = _COMPUTER_PRESS_MS if self._is_computer_move else _HISTORY_PRESS_MS
        if self._waited_ms >= interval:
            self._waited_ms = 0
            self._device.press(self._device.lcd.blinking)

    def make_way_for(self, key: Key) -> None:
        """Someone who steps through a game quickly need not wait for each move to be shown."""
        if not self._is_computer_move:
            in_the_way = key in (Key.UP, Key.DOWN, Key.SWAP)
        else:  # One that is not yet begun is simply withdrawn.
            in_the_way = key is Key.DOWN and bool(self._device.view.scene.path)
        if self.is_active and in_the_way:
            self._device.press("E")

    @property
    def _is_computer_move(self) -> bool:
        return self._device.view.scene.situation is Situation.COMPUTER_MOVE

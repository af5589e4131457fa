"""Makes prompted presses for the player, one hop at a time."""

from emulator.app.captions import Hands
from emulator.app.components import Context
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation

_COMPUTER_PRESS_MS = 380
_OTHER_PRESS_MS = 170


class Autopilot:
    """Presses each blinking square after a short pause, where nobody is expected to."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._device = context.device
        self._waited_ms = 0

    @property
    def is_active(self) -> bool:
        """Whether the presses that the device prompts just now are made for the player."""
        context, board = self._context, self._context.board
        if not context.has_window:
            return False
        match self._device.view.scene.situation:
            case Situation.TAKE_BACK | Situation.REPLAY:
                return not board.is_in_use
            case Situation.COMPUTER_MOVE | Situation.OWN_MOVE:
                return context.preferences.automatic_presses and not (
                    board.senses_pieces or board.test
                )
            case _:
                return False

    @property
    def hands(self) -> Hands:
        """How the caption should tell the player to make a prompted move."""
        if self.is_active:
            return Hands.AUTOMATIC
        return Hands.MOVE_PIECES if self._context.board.senses_pieces else Hands.PRESS

    def tick(self, milliseconds: int) -> None:
        self._waited_ms = self._waited_ms + milliseconds if self.is_active else 0
        interval = _COMPUTER_PRESS_MS if self._is_computer_move else _OTHER_PRESS_MS
        if self._waited_ms >= interval:
            self._waited_ms = 0
            self._device.press(self._device.view.scene.prompted or "E")

    def make_way_for(self, key: Key) -> None:
        """Finish the prompt at once, for someone who steps through a game quickly."""
        if self._is_computer_move:  # One that is not yet begun is simply withdrawn.
            is_in_the_way = key is Key.DOWN and bool(self._device.view.scene.path)
        else:
            is_in_the_way = key in (Key.UP, Key.DOWN, Key.SWAP)
        if self.is_active and is_in_the_way:
            self._device.press("E")

    @property
    def _is_computer_move(self) -> bool:
        return self._device.view.scene.situation is Situation.COMPUTER_MOVE

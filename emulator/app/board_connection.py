"""The physical board in use."""

from emulator.app.components import Component
from emulator.boards.connection import SERVICE_INTERVAL

_IDLE_INTERVAL = 0.02


class BoardConnection(Component):
    """Services `Context.board` at every tick."""

    def tick(self, milliseconds: int) -> None:
        self.context.board.service()

    @property
    def watched(self) -> object:
        return self.context.board.senses_pieces

    @property
    def tick_interval(self) -> float:
        """The most seconds that may pass between two ticks."""
        return SERVICE_INTERVAL if self.context.board.link else _IDLE_INTERVAL

"""What a front end must do for a physical board."""

from typing import Protocol

from emulator.app.captions import Hands

SERVICE_INTERVAL = 0.008
"""Seconds between two calls of `Attachment.service`."""


class Attachment(Protocol):
    @property
    def senses_pieces(self) -> bool: ...

    def service(self) -> None:
        """Pass the board's news to the handheld, and the handheld's back. Never blocks."""


def hands_on(board: Attachment | None) -> Hands:
    return Hands.MOVE_PIECES if board and board.senses_pieces else Hands.PRESS

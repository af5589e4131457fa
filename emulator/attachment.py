"""What a front end must do for a physical board."""

from typing import Protocol

SERVICE_INTERVAL = 0.008
"""Seconds between two calls of `Attachment.service`."""


class Attachment(Protocol):
    @property
    def senses_stones(self) -> bool: ...

    def service(self) -> None:
        """Pass the board's news to the handheld, and the handheld's back. Never blocks."""

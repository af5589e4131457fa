"""From a stream of scans to pictures that hold still."""

from emulator.boards.picture import changes
from firmware_sim.core.board import Square
from firmware_sim.core.position import Pieces

BOUNCE_TIME = 0.1
"""Seconds. A square that changes back sooner has not changed."""


class Sensors:
    """Each square is debounced on its own, so one that flickers does not hold up the others."""

    def __init__(self) -> None:
        self.pieces: Pieces = {}
        self.touched: dict[Square, float] = {}
        """When each square last changed. Whoever has made sense of a change removes it."""
        self.changed_at: float | None = None
        self._scan: Pieces | None = None
        self._deviating_since: dict[Square, float] = {}

    @property
    def is_live(self) -> bool:
        return self._scan is not None

    def scan(self, scan: Pieces, now: float) -> None:
        if self.changed_at is None:
            self.pieces, self.changed_at = scan, now
        if scan != self._scan:
            deviating = changes(self.pieces, scan)
            self._deviating_since = {at: self._deviating_since.get(at, now) for at in deviating}
        self._scan = scan

    def lose(self) -> None:
        """What has changed by the next scan will count as touched."""
        self._scan = None
        self._deviating_since = {}

    def advance(self, now: float, bounce_time: float = BOUNCE_TIME) -> None:
        """Take in the changes that have lasted."""
        lasting = [at for at, since in self._deviating_since.items() if now - since >= bounce_time]
        if lasting and self._scan is not None:
            self.touched |= {square: self._deviating_since.pop(square) for square in lasting}
            self.changed_at = max(self.touched.values())
            self.pieces = {
                **{at: piece for at, piece in self.pieces.items() if at not in lasting},
                **{at: piece for at, piece in self._scan.items() if at in lasting},
            }

    def rested(self, now: float) -> float:
        """For how many seconds the pieces are known to have stood still."""
        is_still = self.is_live and not self._deviating_since
        return now - self.changed_at if is_still and self.changed_at is not None else 0

"""From a stream of scans to positions that hold still."""

from emulator.boards.grid import Sensed
from emulator.view import Square

BOUNCE_TIME = 0.1
"""Seconds. A square that changes back sooner has not changed."""

SETTLING_TIME = 0.35
"""Seconds. Longer than a DGT board takes to scan, and than a sliding stone stays on a square."""


class Sensors:
    """Each square is debounced on its own, so one that flickers does not hold up the others."""

    def __init__(self) -> None:
        self.stones: Sensed = {}
        self.changed_at = 0.0
        self._scan: Sensed | None = None
        self._deviating_since: dict[Square, float] = {}

    @property
    def is_live(self) -> bool:
        return self._scan is not None

    def scan(self, scan: Sensed, now: float) -> None:
        if not self.is_live:
            self.stones, self.changed_at = scan, now
        self._scan = scan
        deviating = {square for square, _ in scan.items() ^ self.stones.items()}
        self._deviating_since = {at: self._deviating_since.get(at, now) for at in deviating}

    def lose(self) -> None:
        self._scan = None
        self._deviating_since = {}

    def advance(self, now: float, bounce_time: float = BOUNCE_TIME) -> set[Square]:
        """Take in the changes that have lasted. Returns the squares that a stone has left."""
        lasting = {at for at, since in self._deviating_since.items() if now - since >= bounce_time}
        if not lasting or self._scan is None:
            return set()
        vacated = lasting & self.stones.keys()
        self.changed_at = max([self._deviating_since.pop(square) for square in lasting])
        self.stones = {
            **{square: side for square, side in self.stones.items() if square not in lasting},
            **{square: side for square, side in self._scan.items() if square in lasting},
        }
        return vacated

    def is_settled(self, now: float) -> bool:
        return self.is_live and not self._deviating_since and now - self.changed_at >= SETTLING_TIME

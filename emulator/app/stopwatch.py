"""The bridge from real time to the handheld's virtual time."""

import time


class Stopwatch:
    def __init__(self) -> None:
        self._last = time.monotonic_ns() // 1_000_000

    def lap(self) -> int:
        """Milliseconds since the last lap. No fraction is ever lost."""
        before, self._last = self._last, time.monotonic_ns() // 1_000_000
        return self._last - before

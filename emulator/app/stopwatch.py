"""Measures real time, for a front end to pass to `tick`."""

import time

_LONGEST_LAP_MS = 2_000


class Stopwatch:
    def __init__(self) -> None:
        self._last = time.monotonic_ns() // 1_000_000

    def lap(self) -> int:
        """Milliseconds since the last lap. No fraction is ever lost.

        A very long lap counts as none: the process was suspended, and nobody could have moved.
        """
        before, self._last = self._last, time.monotonic_ns() // 1_000_000
        return self._last - before if self._last - before <= _LONGEST_LAP_MS else 0

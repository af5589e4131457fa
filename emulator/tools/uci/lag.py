"""How much more the other program takes off the clock than a search has spent."""

from firmware_sim.core.position import Position

_MOVES_TO_COVER = 40
_WEIGHT_OF_THE_LATEST = 1 / 8
_MOST_MS = 200
"""More than this is a hiccup, or a clock that somebody has set."""


class Lag:
    """Pipes, a network or a loaded machine can cost more than the increment at every move.

    By the time the clock is low, no haste makes up for that, so time is put aside early.
    """

    def __init__(self) -> None:
        self._usual = 0.0
        self._expected: dict[tuple[object, int], float] = {}

    @property
    def reserve(self) -> float:
        return _MOVES_TO_COVER * self._usual

    def expect(self, position: Position, left: float) -> None:
        """With no lag, the clock would show this at the mover's next turn."""
        self._expected = {(position.turn, position.move_number + 1): left}

    def observe(self, position: Position, left: float) -> None:
        expected = self._expected.pop((position.turn, position.move_number), None)
        if expected is not None:
            lag = max(0, min(expected - left, _MOST_MS))
            self._usual += _WEIGHT_OF_THE_LATEST * (lag - self._usual)

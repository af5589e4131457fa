"""Time management: how much of its clock an engine spends on a move.

https://www.chessprogramming.org/Time_Management
"""

import time

from firmware_sim.core.position import Position
from firmware_sim.search.interface import Pace

RESERVE_MS = 100
"""Kept back from every plan, to pay for a move that is held up on a busy machine."""

_HANDOVER_MS = 25
"""What every move may cost outside its search. To spend it too would run the clock down."""

_MOVES_TO_PLAN_FOR = 20
_SHARE_OF_INCREMENT = 0.8

# The next depth takes about as long as all before it, so this spends one share on average.
_LAST_START = 0.6
_MOST_SHARES = 2.5
_MOST_OF_THE_CLOCK = 0.4

_MOVES_OF_LAG_TO_COVER = 40
_WEIGHT_OF_THE_LATEST_LAG = 1 / 8
_MOST_LAG_MS = 200
"""More than this is a hiccup, or a clock that somebody has set."""


def pace_on_the_clock(
    left: float, increment: float = 0, moves_to_go: int | None = None, reserve: float = RESERVE_MS
) -> Pace:
    """The deadlines for a search that begins now. Times are in milliseconds."""
    usable = max(0, left - reserve)
    moves = min(moves_to_go or _MOVES_TO_PLAN_FOR, _MOVES_TO_PLAN_FOR)
    share = usable / moves + _SHARE_OF_INCREMENT * max(0, increment - _HANDOVER_MS)
    hard = min(_MOST_SHARES * share, _MOST_OF_THE_CLOCK * usable)
    soft = min(_LAST_START * share, hard)
    now = time.perf_counter()
    return Pace(deadline=now + hard / 1000, soft_deadline=now + soft / 1000)


def pace_within(milliseconds: float) -> Pace:
    """The deadline for a fixed time for the move."""
    return Pace(deadline=time.perf_counter() + milliseconds / 1000)


class Lag:
    """A running mean of how much more a UCI program takes off the clock than a search has spent.

    Pipes, a network or a loaded machine can cost more than the increment at every move. By the time
    the clock is low, no haste makes up for that, so time is put aside early.
    """

    def __init__(self) -> None:
        self._usual = 0.0
        self._expected: dict[tuple[object, int], float] = {}

    @property
    def reserve(self) -> float:
        """The milliseconds to put aside."""
        return _MOVES_OF_LAG_TO_COVER * self._usual

    def expect(self, position: Position, left: float) -> None:
        """Note what the clock would show at the mover's next turn if there were no lag."""
        self._expected = {(position.turn, position.move_number + 1): left}

    def observe(self, position: Position, left: float) -> None:
        """Note what the clock does show."""
        expected = self._expected.pop((position.turn, position.move_number), None)
        if expected is not None:
            lag = max(0, min(expected - left, _MOST_LAG_MS))
            self._usual += _WEIGHT_OF_THE_LATEST_LAG * (lag - self._usual)

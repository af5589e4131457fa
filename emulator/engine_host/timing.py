"""How much of its clock an engine spends on a move."""

import time

from firmware_sim.search.interface import Pace

RESERVE_MS = 100
"""Never planned with: it pays for a move that is held up on a busy machine."""

_HANDOVER_MS = 25
"""What every move may cost outside its search. To spend it too would run the clock down."""

_MOVES_TO_PLAN_FOR = 20
_SHARE_OF_INCREMENT = 0.8

# The next depth takes about as long as all before it, so this spends one share on average.
_LAST_START = 0.6
_MOST_SHARES = 2.5
_MOST_OF_THE_CLOCK = 0.4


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
    return Pace(deadline=time.perf_counter() + milliseconds / 1000)

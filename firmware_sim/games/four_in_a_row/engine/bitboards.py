"""Discs as bits: nine to a column from the bottom up, whatever the number of rows.

The ninth bit is never set, so no line runs on into the next column.
"""

from firmware_sim.jit.compiling import inner, typed

STRIDE = 9
COLUMN = (1 << STRIDE - 1) - 1
BOTTOM = sum(1 << STRIDE * file for file in range(7))
ODD_ROWS = 0b01010101 * BOTTOM
"""Rows 1, 3, 5 and 7."""

UP, FALLING, ACROSS, RISING = 1, STRIDE - 1, STRIDE, STRIDE + 1
"""From one square of a line to the next."""
STEPS = (UP, ACROSS, RISING, FALLING)

CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)

_ABOVE_TOP = BOTTOM << STRIDE - 1


def frame_of(rows: int) -> int:
    return ((1 << rows) - 1) * BOTTOM


@inner(forceinline=True)
def fours(discs: int, step: int) -> int:
    """The first square of each line of four."""
    pairs = discs & discs >> step
    return pairs & pairs >> 2 * step


@inner(forceinline=True)
def fourth_squares(discs: int, step: int) -> int:
    """Where one more disc would make a line. Some may be taken, or off the board."""
    two_behind = discs << step & discs << 2 * step
    two_ahead = discs >> step & discs >> 2 * step
    late_in_line = two_behind & (discs << 3 * step | discs >> step)
    return late_in_line | two_ahead & (discs << step | discs >> 3 * step)


@typed(forceinline=True)
def threats_of(discs: int, free: int) -> int:
    """The free squares on which these discs would make four."""
    return free & (
        discs << 1 & discs << 2 & discs << 3
        | fourth_squares(discs, ACROSS)
        | fourth_squares(discs, RISING)
        | fourth_squares(discs, FALLING)
    )


@typed(forceinline=True)
def landings(free: int) -> int:
    """The lowest free square of each column, where a disc would land."""
    return free & ~(free << 1)


@inner(forceinline=True)
def under(squares: int) -> int:
    """In each column, all that lies below the lowest of these squares."""
    lids = squares | _ABOVE_TOP
    return lids - BOTTOM & ~lids

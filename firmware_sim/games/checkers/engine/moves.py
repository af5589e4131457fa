"""Positions as bitboards, and their moves.

The mover always goes up the board. A bit is left out after every eight squares, so that a diagonal
step is a shift by 4 or 5, and one that leaves the board meets no square:

      34  33  32  31
    30  29  28  27
      25  24  23  22
    21  20  19  18
      16  15  14  13
    12  11  10   9
       7   6   5   4
     3   2   1   0
"""

from typing import TypeAlias

from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import lowest_bit, recurse, reverse_bits, shift_right
from firmware_sim.jit.structs import Words

State: TypeAlias = tuple[int, int, int, int]
"""The mover's pieces, the rival's, the kings of both, and the clock.

The clock is twice the plies with no capture and no man moved, plus 1 if White is to move.
"""

BITS = tuple(index + index // 8 for index in range(32))
"""Of the squares 1 to 32, when Black is to move."""
WIDTH = BITS[-1] + 1
BOARD = sum(1 << bit for bit in BITS)
FAR_RANK = 0b1111 << BITS[28]

MAX_MOVES = 128

# A move is its origin (6 bits), its target (6) and a capture's route: a 1, then two bits a jump.
# These are an index into the ways, of which a man has the first two.
_WAYS = (4, 5, -4, -5)
_ROUTE_SHIFT = 12


@inner(forceinline=True)
def turned(squares: int) -> int:
    """As the other side sees them."""
    return shift_right(reverse_bits(squares), 64 - WIDTH)


@inner(forceinline=True)
def jumpers(upward: int, downward: int, prey: int, free: int) -> int:
    """The pieces that can capture, among those that may go up and those that may go down."""
    below = (free >> 4 & prey) >> 4 | (free >> 5 & prey) >> 5
    above = (free << 4 & prey) << 4 | (free << 5 & prey) << 5
    return upward & below | downward & above


@inner(forceinline=True)
def must_capture(state: State) -> bool:
    own, rival, kings, _ = state
    return jumpers(own, own & kings, rival, BOARD & ~(own | rival)) != 0


@inner(forceinline=True)
def is_threatened(state: State) -> bool:
    own, rival, kings, _ = state
    return jumpers(rival & kings, rival, own, BOARD & ~(own | rival)) != 0


@inner(forceinline=True)
def can_move(state: State) -> bool:
    own, rival, kings, _ = state
    free = BOARD & ~(own | rival)
    steppers = own & (free >> 4 | free >> 5 | kings & (free << 4 | free << 5))
    return steppers != 0 or must_capture(state)


@inner()
def _add_chains(move: int, ways: int, prey: int, free: int, moves: Words, count: int) -> int:
    """List every way to finish a capture that has come this far."""
    here, before = move >> 6 & 63, count
    for way in range(ways):
        over, landing = here + _WAYS[way], here + 2 * _WAYS[way]
        if landing >= 0 and prey >> over & free >> landing & 1:
            route = move >> _ROUTE_SHIFT << 2 | way
            longer = move & 63 | landing << 6 | route << _ROUTE_SHIFT
            count = recurse(longer, ways, prey ^ 1 << over, free, moves, count)
    if count > before:
        return count
    moves[count] = move
    return count + 1


@inner(forceinline=True)
def _add_steps(targets: int, way: int, moves: Words, count: int) -> int:
    while targets:
        target = lowest_bit(targets)
        targets &= targets - 1
        moves[count] = target - way | target << 6
        count += 1
    return count


@typed()
def fill_moves(state: State, moves: Words) -> int:
    own, rival, kings, _ = state
    free, count = BOARD & ~(own | rival), 0
    capturers = jumpers(own, own & kings, rival, free)
    while capturers:
        origin = lowest_bit(capturers)
        capturers &= capturers - 1
        ways, begun = 4 if kings >> origin & 1 else 2, origin | origin << 6 | 1 << _ROUTE_SHIFT
        count = _add_chains(begun, ways, rival, free | 1 << origin, moves, count)
    if count:
        return count
    for way in range(4, 6):
        count = _add_steps(own << way & free, way, moves, count)
        count = _add_steps((own & kings) >> way & free, -way, moves, count)
    return count


@inner(forceinline=True)
def moved(state: State, move: int) -> State:
    own, rival, kings, clock = state
    here, route, captured = move >> 6 & 63, move >> _ROUTE_SHIFT, 0
    while route > 1:
        way = _WAYS[route & 3]
        captured |= 1 << here - way
        here, route = here - 2 * way, route >> 2
    origin, target = 1 << (move & 63), 1 << (move >> 6 & 63)
    clock = (clock + 2 if kings & origin and not captured else clock & 1) ^ 1
    crowned = target if kings & origin else target & FAR_RANK
    kings = kings & ~(origin | captured) | crowned
    return turned(rival ^ captured), turned(own ^ origin ^ target), turned(kings), clock


def path_of(move: int) -> list[int]:
    """The bits that the piece touches."""
    path, route = [move >> 6 & 63], move >> _ROUTE_SHIFT
    while route > 3:
        path.append(path[-1] - 2 * _WAYS[route & 3])
        route >>= 2
    return path[::-1] if route else [move & 63, *path]

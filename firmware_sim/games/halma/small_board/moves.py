"""The rules on bitboards: where the stones can go, and when a game is over.

A move is its origin and target in twelve bits. Its path does not matter to the search.
"""

from typing import Any

from firmware_sim.games.halma.small_board.geometry import (
    GOAL,
    HOME,
    MAX_JUMPS,
    STONES,
    Bitboard,
    squares_where,
)
from firmware_sim.search.compiling import compiled
from firmware_sim.search.intrinsics import reverse_bits
from firmware_sim.search.vectors import Vector, loader, store, union

LANES = 16
"""One for each stone, rounded up to a power of two: LLVM takes other vectors apart in a loop."""

MAX_MOVES = STONES * (8 + 15)
"""A stone has 8 neighbours, and jumps keep it on the 16 squares of its parity class."""

_load_lanes = loader(LANES)
_NOT_FIRST_COLUMN = squares_where(lambda row, column: column > 0)
_NOT_LAST_COLUMN = squares_where(lambda row, column: column < 7)
_INNER_COLUMNS = _NOT_FIRST_COLUMN & _NOT_LAST_COLUMN


@compiled(forceinline=True, _nrt=False)
def find_targets(own: Bitboard, rival: Bitboard, targets: Any) -> None:
    """Fill `targets` with a bitboard for each stone of `own`, from the lowest bit up.

    All stones jump at once, one to a lane. Each round adds one ring of landings, so the rounds
    count the jumps of a shortest chain, which never visits a square twice.
    """
    occupied = own | reverse_bits(rival)
    for lane in range(LANES):
        targets[lane] = own & -own
        own &= own - 1
    stones = _load_lanes(targets)
    free = ~occupied
    # A stone on the first or last column can be jumped only along that column.
    inner = occupied & _INNER_COLUMNS

    reached = stones
    for _ in range(MAX_JUMPS):
        landings = (
            _jumps(reached, inner, 1)
            | _jumps(reached, inner, 7)
            | _jumps(reached, occupied, 8)
            | _jumps(reached, inner, 9)
        )
        further = reached | landings & free
        if not union(further ^ reached):
            break
        reached = further

    beside = stones | (stones & _NOT_LAST_COLUMN) << 1 | (stones & _NOT_FIRST_COLUMN) >> 1
    store(targets, (reached | beside | beside << 8 | beside >> 8) & free)


@compiled(inline="always")
def _jumps(stones: Vector, hurdles: Bitboard, stride: int) -> Vector:
    """The squares behind a neighbouring hurdle, both ways along one line."""
    return (stones << stride & hurdles) << stride | (stones >> stride & hurdles) >> stride


@compiled("int64(int64, int64)", forceinline=True, _nrt=False)
def move_from(origin: int, target: int) -> int:
    return origin << 6 | target


@compiled("UniTuple(int64, 2)(int64)", forceinline=True, _nrt=False)
def ends_of(move: int) -> tuple[int, int]:
    return move >> 6 & 63, move & 63


@compiled("int64(int64, int64)", forceinline=True, _nrt=False)
def after(own: Bitboard, move: int) -> Bitboard:
    origin, target = ends_of(move)
    return own ^ 1 << origin ^ 1 << target


@compiled("int64(int64, int64, int64)", forceinline=True, _nrt=False)
def result(own: Bitboard, rival: Bitboard, first_moves: int) -> int:
    """1 if the side to move has won, -1 if it has lost, and 0 if the game goes on.

    `first_moves` counts the sides that have not moved yet, and so cannot lose by a full home.
    """
    occupied = own | reverse_bits(rival)
    if occupied & HOME == HOME and first_moves < 1:
        return -1
    return 1 if occupied & GOAL == GOAL and first_moves < 2 else 0

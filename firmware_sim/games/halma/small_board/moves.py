"""The rules on bitboards: where the stones can go, and when a game is over.

A move is its origin and target in twelve bits. Its path does not matter to the search.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from firmware_sim.games.halma.small_board.geometry import (
    ANYWHERE,
    GOAL,
    HOME,
    MAX_JUMPS,
    STONES,
    Bitboard,
    squares_where,
)
from firmware_sim.jit.compiling import compiled, typed
from firmware_sim.jit.intrinsics import count_bits, lowest_bit, reverse_bits
from firmware_sim.jit.vectors import Vector, loader, store, union

LANES = 16
"""One for each stone, rounded up to a power of two: LLVM takes other vectors apart in a loop."""

MAX_MOVES = STONES * (8 + 15)
"""A stone has 8 neighbours, and jumps keep it on the 16 squares of its parity class."""

_TargetsByDepth: TypeAlias = Annotated[NDArray[np.int64], np.int64, ..., LANES]

_load_lanes = loader(LANES)
_NOT_FIRST_COLUMN = squares_where(lambda row, column: column > 0)
_NOT_LAST_COLUMN = squares_where(lambda row, column: column < 7)
_INNER_COLUMNS = _NOT_FIRST_COLUMN & _NOT_LAST_COLUMN


@compiled(forceinline=True, allocates=False)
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


@typed(forceinline=True)
def move_from(origin: int, target: int) -> int:
    return origin << 6 | target


@typed(forceinline=True)
def ends_of(move: int) -> tuple[int, int]:
    return move >> 6 & 63, move & 63


@typed(forceinline=True)
def after(own: Bitboard, move: int) -> Bitboard:
    """The mover's stones after a move."""
    origin, target = ends_of(move)
    return own ^ 1 << origin ^ 1 << target


@typed(forceinline=True)
def result(own: Bitboard, rival: Bitboard, first_moves: int) -> int:
    """1 if the side to move has won, -1 if it has lost, and 0 if the game goes on.

    `first_moves` counts the sides that have not moved yet, and so cannot lose by a full home.
    """
    occupied = own | reverse_bits(rival)
    if occupied & HOME == HOME and first_moves < 1:
        return -1
    return 1 if occupied & GOAL == GOAL and first_moves < 2 else 0


@compiled(allocates=False)
def list_moves(own: Bitboard, rival: Bitboard, onto: Bitboard, targets: Any, moves: Any) -> int:
    """Fill `moves` with those that end on the squares `onto`; count them. `targets` is scratch."""
    find_targets(own, rival, targets)
    count = 0
    for stone in range(STONES):
        origin = lowest_bit(own)
        own &= own - 1
        remaining = targets[stone] & onto
        while remaining:
            moves[count] = move_from(origin, lowest_bit(remaining))
            remaining &= remaining - 1
            count += 1
    return count


@compiled()
def legal_moves(own: Bitboard, rival: Bitboard) -> NDArray[np.int64]:
    moves = np.empty(MAX_MOVES, np.int64)
    return moves[: list_moves(own, rival, ANYWHERE, np.empty(LANES, np.int64), moves)]


@typed()
def _count_leaves(
    own: Bitboard, rival: Bitboard, first_moves: int, depth: int, targets: _TargetsByDepth
) -> int:
    if result(own, rival, first_moves):
        return 0
    find_targets(own, rival, targets[depth])
    leaves = 0
    if depth == 1:
        for stone in range(STONES):
            leaves += count_bits(targets[depth, stone])
        return leaves
    origins = own
    for stone in range(STONES):
        lifted = own ^ origins & -origins
        origins &= origins - 1
        remaining = targets[depth, stone]
        while remaining:
            moved = lifted | 1 << lowest_bit(remaining)
            remaining &= remaining - 1
            leaves += _count_leaves(rival, moved, first_moves - 1, depth - 1, targets)
    return leaves


def perft(own: Bitboard, rival: Bitboard, first_moves: int, depth: int) -> int:
    """Count the move sequences of this length, which is at least 1."""
    return _count_leaves(own, rival, first_moves, depth, np.zeros((depth + 1, LANES), np.int64))

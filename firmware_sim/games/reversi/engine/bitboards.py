"""The rules on bitboards, with a1 as the lowest bit and h8 as the highest.

A vector has a lane for each of the four axes: rank, file and the two diagonals.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.vectors import loader, union

Bitboard: TypeAlias = int

SQUARES = 64
_AXES = ((1, 0), (0, 1), (1, 1), (-1, 1))


def bitboard(squares: Iterable[int]) -> Bitboard:
    bits = sum(1 << square for square in squares)
    return bits - (bits >> SQUARES - 1 << SQUARES)


def squares_where(test: Callable[[int, int], bool]) -> Bitboard:
    """By file and rank."""
    return bitboard(square for square in range(SQUARES) if test(square % 8, square // 8))


def _ray(square: int, right: int, up: int) -> Bitboard:
    points = ((square % 8 + n * right, square // 8 + n * up) for n in range(1, 8))
    return bitboard(8 * rank + file for file, rank in points if 0 <= file < 8 and 0 <= rank < 8)


CORNERS = squares_where(lambda file, rank: file in (0, 7) and rank in (0, 7))

_STEPS = np.array([8 * up + right for right, up in _AXES], np.int64)
_RAYS_UP, _RAYS_DOWN = (
    np.array([[_ray(at, way * x, way * y) for x, y in _AXES] for at in range(SQUARES)], np.int64)
    for way in (1, -1)
)
_ENCLOSABLE = np.bitwise_or.reduce(_RAYS_UP) & np.bitwise_or.reduce(_RAYS_DOWN)
"""The squares with a neighbour on both sides. A shift from one never wraps round the board."""

_by_axis = loader(len(_AXES))


@inner(forceinline=True)
def targets(own: Bitboard, rival: Bitboard) -> Bitboard:
    """The squares where `own` can put a disc
    (https://www.chessprogramming.org/Kogge-Stone_Algorithm).
    """
    step, inside = _by_axis(_STEPS), _by_axis(_ENCLOSABLE)
    discs, turnable = inside & 0 | own, inside & rival
    up, down = turnable & discs << step, turnable & discs >> step
    up, down = up | turnable & up << step, down | turnable & down >> step
    # Rows of up to two are found. Two more are added at a time, twice.
    pairs, leap = turnable & turnable << step, step + step
    up, down = up | pairs & up << leap, down | (pairs >> step) & down >> leap
    up, down = up | pairs & up << leap, down | (pairs >> step) & down >> leap
    found: Bitboard = union(up << step | down >> step) & ~(own | rival)
    return found


@inner(forceinline=True)
def flips(own: Bitboard, rival: Bitboard, square: int) -> Bitboard:
    """The discs that turn over. Each ray's anchor is its first square that is not the rival's."""
    ray = _by_axis(_RAYS_UP[square])
    stops = ray & ~rival
    below_anchor = ((stops - 1 ^ stops) & ray & own) - 1
    turned = below_anchor + (below_anchor >> 63) & ray  # With no anchor, -1 becomes 0.

    ray, step = _by_axis(_RAYS_DOWN[square]), _by_axis(_STEPS)
    stops = ray & ~rival
    behind = stops >> step
    behind = behind | behind >> step
    behind = behind | behind >> (step << 1)
    behind = behind | behind >> (step << 2)
    below_anchor = ((behind ^ -1) & stops & own) - 1
    found: Bitboard = union(turned | (below_anchor ^ -1) & ray & rival)
    return found


@inner(forceinline=True)
def final_margin(own: Bitboard, rival: Bitboard) -> int:
    """The lead in discs when the game is over. The empty squares go to the winner."""
    lead, empties = count_bits(own) - count_bits(rival), count_bits(~(own | rival))
    return lead + empties * ((lead > 0) - (lead < 0))


@inner(forceinline=True)
def stable_discs(discs: Bitboard, empty: Bitboard) -> Bitboard:
    """Some of the discs that can never turn.

    On each axis their line is full, or a neighbour is stable or the board's edge.
    """
    step = _by_axis(_STEPS)
    exposed = step & 0
    while empty:
        square = lowest_bit(empty)
        exposed = exposed | _by_axis(_RAYS_UP[square]) | _by_axis(_RAYS_DOWN[square])
        empty &= empty - 1
    exposed = exposed & _by_axis(_ENCLOSABLE)
    safe, known = 0, -1
    while safe != known:
        known, lanes = safe, step & 0 | safe
        safe = discs & ~union(exposed & ((lanes << step | lanes >> step) ^ -1))
    return safe

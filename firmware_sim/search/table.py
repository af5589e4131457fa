"""The hash table: what the search found in positions that it may meet again.

An entry is one word: the top of the key, the move, depth (9 bits), bound (2) and score (16). The
key gets the bits that the move leaves, 21 beside a move of 16, so now and then an entry is another
position's: make its move only after finding it among the legal ones.
"""

import ctypes

import numpy as np

from firmware_sim.search import intrinsics
from firmware_sim.search.compiling import typed
from firmware_sim.search.interface import DECISIVE
from firmware_sim.search.records import attach

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3
MAX_DEPTH = 511

_ENTRY_BYTES = 8
_MOVE_SHIFT = 27


class Table:
    """A field of a search's record, of no use until it has been `set_up`."""

    address: int
    capacity: int
    mask: int
    """One less than the number of entries in use."""
    key_shift: int


def set_up(table: Table, megabytes: int, move_bits: int = 16) -> None:
    table.key_shift = _MOVE_SHIFT + move_bits
    resize(table, megabytes)


def resize(table: Table, megabytes: int) -> None:
    """Start afresh with the greatest power of two that fits."""
    entries = 1 << ((megabytes << 20) // _ENTRY_BYTES).bit_length() - 1
    table.address = attach(table, np.zeros(entries, np.int64), replacing=table.address)
    table.capacity = entries
    use_all(table)


def empty(table: Table, entries: int | None = None) -> None:
    """Start afresh with about this many entries in use. A short search so has little to wipe."""
    size = int(
        table.capacity if entries is None else min(table.capacity, 1 << entries.bit_length())
    )
    table.mask = size - 1
    ctypes.memset(int(table.address), 0, size * _ENTRY_BYTES)


def use_all(table: Table) -> None:
    table.mask = table.capacity - 1


@typed(forceinline=True)
def mixed(first: int, second: int) -> int:
    """A key for two words. For three, mix the third with the key of two."""
    key = first * 0x2545F4914F6CDD1D
    key = (key ^ key >> 32 & 0xFFFFFFFF) + second
    for _ in range(2):
        key *= 0x5851F42D4C957F2D
        key ^= key >> 32 & 0xFFFFFFFF
    return key


@typed(forceinline=True)
def prefetch(table: Table, key: int) -> None:
    intrinsics.prefetch(table.address + (key & table.mask) * _ENTRY_BYTES)


@typed(forceinline=True)
def look_up(table: Table, key: int, ply: int) -> tuple[int, int, int, int]:
    """Move, depth, bound and score. All are 0 for an unknown position."""
    entry = intrinsics.word_at(table.address + (key & table.mask) * _ENTRY_BYTES)
    if (entry ^ key) >> table.key_shift:
        entry = 0
    score = (entry & 0xFFFF ^ 0x8000) - 0x8000
    if abs(score) > DECISIVE:
        score += -ply if score > 0 else ply
    move = (entry & ~(-1 << table.key_shift)) >> _MOVE_SHIFT
    return move, entry >> 18 & MAX_DEPTH, entry >> 16 & 3, score


@typed(forceinline=True)
def remember(
    table: Table, key: int, ply: int, move: int, depth: int, bound: int, score: int
) -> None:
    """The newest entry always wins its place. Neither `move` nor `depth` may be negative."""
    if abs(score) > DECISIVE:  # The table counts a win's plies from here, not from the root.
        score += ply if score > 0 else -ply
    found = move << _MOVE_SHIFT | depth << 18 | bound << 16 | score & 0xFFFF
    address = table.address + (key & table.mask) * _ENTRY_BYTES
    intrinsics.set_word(address, key & -1 << table.key_shift | found)

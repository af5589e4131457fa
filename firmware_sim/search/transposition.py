"""The transposition table (TT): results for positions that the search may meet again.

See https://www.chessprogramming.org/Transposition_Table. An entry is one word: the top of the key,
the best move (the "TT move"), depth (9 bits), bound (2) and score (16). The key gets the bits that
the move leaves, 21 beside a move of 16, so now and then an entry is another position's: make its
move only after finding it among the legal ones.
"""

import ctypes

import numpy as np

from firmware_sim.jit import intrinsics
from firmware_sim.jit.compiling import typed
from firmware_sim.jit.structs import attach
from firmware_sim.search.interface import DECISIVE

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3
MAX_DEPTH = 511

_ENTRY_BYTES = 8
_MOVE_SHIFT = 27


class TranspositionTable:
    """A field of a search's workspace, of no use until it has been `set_up`."""

    address: int
    capacity: int
    mask: int
    """One less than the number of entries in use."""
    key_shift: int


def set_up(table: TranspositionTable, megabytes: int, move_bits: int = 16) -> None:
    """Reserve a table, which takes memory only as it is used. A low level uses little of it."""
    table.key_shift = _MOVE_SHIFT + move_bits
    _allocate(table, megabytes)


def resize(table: TranspositionTable, megabytes: int) -> None:
    """Allocate an empty table, and write to all of it so that no search has to be the first.

    The system takes up to 2 ms a megabyte to supply memory. It would all be asked for within a
    search's first thousand nodes, before the clock is read again.
    """
    _allocate(table, megabytes)
    clear(table)


def _allocate(table: TranspositionTable, megabytes: int) -> None:
    """Reserve the greatest power of two that fits."""
    entries = 1 << ((megabytes << 20) // _ENTRY_BYTES).bit_length() - 1
    table.address = attach(table, np.zeros(entries, np.int64), replacing=table.address)
    table.capacity = entries
    use_all(table)


def clear(table: TranspositionTable, entries: int | None = None) -> None:
    """Empty the table, and use only about this many entries. A short search so wipes little."""
    size = int(
        table.capacity if entries is None else min(table.capacity, 1 << entries.bit_length())
    )
    table.mask = size - 1
    ctypes.memset(int(table.address), 0, size * _ENTRY_BYTES)


def use_all(table: TranspositionTable) -> None:
    """Use the whole capacity again, after a `clear` that asked for less."""
    table.mask = table.capacity - 1


def share(table: TranspositionTable, owner: TranspositionTable) -> None:
    """Use another table's entries, until that is resized.

    Threads need no lock for this, as an entry is read and written in one piece.
    """
    table.address, table.capacity, table.mask = owner.address, owner.capacity, owner.mask


@typed(forceinline=True)
def hash_pair(first: int, second: int) -> int:
    """A hash key for two words, such as bitboards. For three, hash the third with that key."""
    key = first * 0x2545F4914F6CDD1D
    key = (key ^ key >> 32 & 0xFFFFFFFF) + second
    for _ in range(2):
        key *= 0x5851F42D4C957F2D
        key ^= key >> 32 & 0xFFFFFFFF
    return key


@typed(forceinline=True)
def prefetch(table: TranspositionTable, key: int) -> None:
    """Start loading a key's entry into the processor's cache."""
    intrinsics.prefetch(table.address + (key & table.mask) * _ENTRY_BYTES)


@typed(forceinline=True)
def tt_probe(table: TranspositionTable, key: int, ply: int) -> tuple[int, int, int, int]:
    """A position's move, depth, bound and score. All are 0 if it is not in the table."""
    entry = intrinsics.word_at(table.address + (key & table.mask) * _ENTRY_BYTES)
    if (entry ^ key) >> table.key_shift:
        entry = 0
    score = (entry & 0xFFFF ^ 0x8000) - 0x8000
    if abs(score) > DECISIVE:
        score += -ply if score > 0 else ply
    move = (entry & ~(-1 << table.key_shift)) >> _MOVE_SHIFT
    return move, entry >> 18 & MAX_DEPTH, entry >> 16 & 3, score


@typed(forceinline=True)
def tt_store(
    table: TranspositionTable, key: int, ply: int, move: int, depth: int, bound: int, score: int
) -> None:
    """Write an entry, always replacing the old one. Neither `move` nor `depth` may be negative."""
    if abs(score) > DECISIVE:  # The table counts a win's plies from here, not from the root.
        score += ply if score > 0 else -ply
    found = move << _MOVE_SHIFT | depth << 18 | bound << 16 | score & 0xFFFF
    address = table.address + (key & table.mask) * _ENTRY_BYTES
    intrinsics.set_word(address, key & -1 << table.key_shift | found)

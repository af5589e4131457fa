"""Markus Thill's table of the positions with twelve discs on six rows, from `bitbully-databases`.

An entry is a key of four bytes, big-endian, signed and sorted, and a signed byte: 100 less the
plies to the end, negative if the side to move loses, and 0 for a draw. Of two mirror images it has
one, and it leaves out positions that are decided at once.
"""

from firmware_sim.games.four_in_a_row.engine.bitboards import STRIDE
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import byte_at

EMPTIES = 30
"""The free squares in each of its positions."""
ENTRY_BYTES = 5
NOT_IN_BOOK = 100


class Book:
    address: int
    entries: int
    empties: int
    """`EMPTIES` where the book applies, and otherwise 0."""


@inner()
def _key_of(own: int, rival: int, is_mirrored: bool) -> int:
    """Each column from the bottom: 10 for the mover's disc, 11 for its rival's, and then 0."""
    key = 0
    for file in range(7):
        bit = STRIDE * (6 - file if is_mirrored else file)
        while (own | rival) >> bit & 1:
            key = key << 2 | 2 | rival >> bit & 1
            bit += 1
        key <<= 1
    return key << 33 >> 32


@typed()
def margin_in_book(book: Book, own: int, rival: int) -> int:
    """The position's margin by binary search, or NOT_IN_BOOK."""
    for is_mirrored in (False, True):
        key, first, end = _key_of(own, rival, is_mirrored), 0, book.entries
        while first < end:
            middle, entry = first + end >> 1, 0
            for offset in range(ENTRY_BYTES):
                entry = entry << 8 | byte_at(book.address + ENTRY_BYTES * middle + offset)
            found, value = entry << 24 >> 32, entry << 56 >> 56
            if found == key:
                margin = EMPTIES - (100 - abs(value)) + 2 >> 1
                return margin if value > 0 else -margin if value else 0
            first, end = (middle + 1, end) if found < key else (first, middle)
    return NOT_IN_BOOK

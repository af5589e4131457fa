"""The hash table. An entry is one word: 25 bits of key, the move, depth, bound and score."""

from firmware_sim.games.halma.small_board.geometry import Bitboard
from firmware_sim.games.halma.small_board.workspace import Workspace
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import DECISIVE

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3

_KEY_SHIFT = 39


@compiled(forceinline=True, _nrt=False)
def position_key(own: Bitboard, rival: Bitboard) -> int:
    key = own * 0x2545F4914F6CDD1D
    key = (key ^ key >> 32 & 0xFFFFFFFF) + rival
    for _ in range(2):
        key *= 0x5851F42D4C957F2D
        key ^= key >> 32 & 0xFFFFFFFF
    return key


@compiled(forceinline=True, _nrt=False)
def look_up(work: Workspace, key: int, ply: int) -> tuple[int, int, int, int]:
    """Move, depth, bound and score. All are 0 for an unknown position."""
    entry = work.table[key & work.table_mask]
    if (entry ^ key) >> _KEY_SHIFT:
        entry = 0
    score = (entry & 0xFFFF ^ 0x8000) - 0x8000
    if abs(score) > DECISIVE:
        score += -ply if score > 0 else ply
    return entry >> 27 & 0xFFF, entry >> 18 & 511, entry >> 16 & 3, score


@compiled(forceinline=True, _nrt=False)
def remember(
    work: Workspace, key: int, ply: int, move: int, depth: int, bound: int, score: int
) -> None:
    if abs(score) > DECISIVE:  # The table counts a win's plies from here, not from the root.
        score += ply if score > 0 else -ply
    work.table[key & work.table_mask] = (
        key >> _KEY_SHIFT << _KEY_SHIFT | move << 27 | depth << 18 | bound << 16 | score & 0xFFFF
    )

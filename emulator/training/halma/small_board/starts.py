"""Where self-play games begin: mostly at the start, but also where only people would lead."""

import numpy as np

from firmware_sim.games.halma.small_board.geometry import ANYWHERE, HOME, STONES, Bitboard, bitboard
from firmware_sim.games.halma.small_board.handmade import cost_to_go
from firmware_sim.games.halma.small_board.moves import after, legal_moves, result
from firmware_sim.jit.compiling import compiled, typed
from firmware_sim.jit.intrinsics import count_bits, reverse_bits

_SCATTERED_SHARE = 0.04
_CLUMSY_SHARE = 0.12

_WALL = bitboard((1, 2, 8, 9, 16, 18))
"""These six seal the corner."""

_WALLED_HOME = HOME & ~bitboard([0]) | _WALL


@compiled()
def draw_start() -> tuple[Bitboard, Bitboard, int]:
    """`own`, `rival` and `first_moves` of an undecided position."""
    kind = np.random.random()
    while kind < _SCATTERED_SHARE + _CLUMSY_SHARE:
        own, rival = _scattered() if kind < _SCATTERED_SHARE else _after_clumsy_play()
        if not result(own, rival, 0):
            return own, rival, 0
    return HOME, HOME, 2


@compiled()
def random_move(own: Bitboard, rival: Bitboard) -> int:
    moves = legal_moves(own, rival)
    return int(moves[np.random.randint(len(moves))])


@compiled()
def _scattered() -> tuple[Bitboard, Bitboard]:
    """Stones anywhere, as position set-up allows."""
    own = _some(ANYWHERE, STONES)
    return own, _some(~reverse_bits(own), STONES)


@typed(allocates=True)
def _some(squares: Bitboard, count: int) -> Bitboard:
    chosen = 0
    while count_bits(chosen) < count:
        chosen |= squares & 1 << np.random.randint(64)
    return chosen


@compiled()
def _after_clumsy_play() -> tuple[Bitboard, Bitboard]:
    """Greedy play by two sides, who may leave stones at home, and one of whom may build a wall."""
    own = rival = HOME
    own_idle, rival_idle = _some(HOME, np.random.randint(5)), _some(HOME, np.random.randint(2))
    if np.random.random() < 0.1:
        own, own_idle = _WALLED_HOME, _WALL
    for _ in range(np.random.randint(6, 64)):
        moved = _greedy(own, rival, own_idle)
        if result(rival, moved, 0) < 0 and rival != HOME:
            break
        own, rival, own_idle, rival_idle = rival, moved, rival_idle, own_idle
    return own, rival


@compiled()
def _greedy(own: Bitboard, rival: Bitboard, idle: Bitboard) -> Bitboard:
    best, lowest = own, 1 << 30
    for move in legal_moves(own, rival):
        moved = after(own, move)
        cost = cost_to_go(moved) + np.random.randint(60)
        if moved & idle == idle and cost < lowest:
            best, lowest = moved, cost
    return best

"""What a move wins or loses once both sides have captured on its square for as long as it pays."""

import numpy as np

from firmware_sim.games.chess.engine.board import (
    Board,
    all_of,
    attackers,
    men_of,
    occupied,
    piece_on,
    sliding_attackers,
)
from firmware_sim.games.chess.engine.codes import KING, PAWN
from firmware_sim.search.compiling import inner

_WORTH = np.array([100, 320, 330, 500, 950, 0, 0, 0])


@inner(forceinline=True)
def worth(piece: int) -> int:
    return int(_WORTH[piece >> 1 & 7])


@inner()
def gains_at_least(board: Board, move: int, threshold: int) -> bool:
    """Pins are ignored, and a promotion always passes."""
    target = move >> 6 & 63
    if move >> 12:
        return True
    balance = worth(piece_on(board, target)) - threshold
    if balance < 0:
        return False
    balance -= worth(piece_on(board, move))
    if balance >= 0:
        return True
    blockers = occupied(board) ^ 1 << (move & 63)
    able, side = attackers(board, target, blockers) & blockers, board.turn ^ 1
    while able & men_of(board, side):
        own, kind = able & men_of(board, side), PAWN
        while not own & all_of(board, kind):
            kind += 1
        if kind == KING and able & ~own:
            break
        side ^= 1
        balance = -balance - 1 - worth(2 * kind)
        if balance >= 0:
            break
        own &= all_of(board, kind)
        blockers ^= own & -own
        able = (able | sliding_attackers(board, target, blockers)) & blockers
    return side != board.turn

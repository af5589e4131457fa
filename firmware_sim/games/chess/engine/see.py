"""Static exchange evaluation (SEE): what a move wins once all captures on its square are made.

See https://www.chessprogramming.org/Static_Exchange_Evaluation.
"""

import numpy as np

from firmware_sim.games.chess.engine.board import (
    Board,
    attackers,
    occupied,
    piece_on,
    pieces_of,
    pieces_of_kind,
    sliding_attackers,
)
from firmware_sim.games.chess.engine.encoding import KING, PAWN
from firmware_sim.jit.compiling import inner

_PIECE_VALUES = np.array([100, 320, 330, 500, 950, 0, 0, 0])


@inner(forceinline=True)
def piece_value(piece: int) -> int:
    return int(_PIECE_VALUES[piece >> 1 & 7])


@inner()
def see_at_least(board: Board, move: int, threshold: int) -> bool:
    """Whether the exchange wins at least `threshold`. Pins are ignored; a promotion passes."""
    target = move >> 6 & 63
    if move >> 12:
        return True
    balance = piece_value(piece_on(board, target)) - threshold
    if balance < 0:
        return False
    balance -= piece_value(piece_on(board, move))
    if balance >= 0:
        return True
    blockers = occupied(board) ^ 1 << (move & 63)
    able, side = attackers(board, target, blockers) & blockers, board.turn ^ 1
    while able & pieces_of(board, side):
        own, kind = able & pieces_of(board, side), PAWN
        while not own & pieces_of_kind(board, kind):
            kind += 1
        if kind == KING and able & ~own:
            break
        side ^= 1
        balance = -balance - 1 - piece_value(2 * kind)
        if balance >= 0:
            break
        own &= pieces_of_kind(board, kind)
        blockers ^= own & -own
        able = (able | sliding_attackers(board, target, blockers)) & blockers
    return side != board.turn

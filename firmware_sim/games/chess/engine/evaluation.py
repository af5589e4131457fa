"""The static evaluation: material, the network, and what is known of basic endings."""

from firmware_sim.games.chess.engine.board import Board, king_of, pieces_of, pieces_of_kind
from firmware_sim.games.chess.engine.encoding import (
    BISHOP,
    KNIGHT,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
)
from firmware_sim.games.chess.engine.nnue import Accumulator, Network, output
from firmware_sim.games.chess.engine.weights import MATERIAL, MOST_MATERIAL, SURE_WIN
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import count_bits

_PAWN, _KNIGHT, _BISHOP, _ROOK, _QUEEN = MATERIAL


@inner(forceinline=True)
def _material(board: Board, side: int) -> int:
    men = pieces_of(board, side)
    material = (
        _PAWN * count_bits(men & pieces_of_kind(board, PAWN))
        + _KNIGHT * count_bits(men & pieces_of_kind(board, KNIGHT))
        + _BISHOP * count_bits(men & pieces_of_kind(board, BISHOP))
        + _ROOK * count_bits(men & pieces_of_kind(board, ROOK))
        + _QUEEN * count_bits(men & pieces_of_kind(board, QUEEN))
    )
    return min(material, MOST_MATERIAL)


@inner(forceinline=True)
def has_insufficient_material(board: Board) -> bool:
    """Whether neither side could ever mate, which is a draw."""
    if pieces_of_kind(board, PAWN) | pieces_of_kind(board, ROOK) | pieces_of_kind(board, QUEEN):
        return False
    bishops = pieces_of_kind(board, BISHOP)
    if pieces_of_kind(board, KNIGHT):
        return count_bits(pieces_of_kind(board, KNIGHT) | bishops) == 1
    return bishops & LIGHT_SQUARES == 0 or bishops & ~LIGHT_SQUARES == 0


@inner(forceinline=True)
def _mop_up(board: Board, winner: int) -> int:
    """Against a bare king: a score for driving it to a corner, or 0 if pieces cannot mate.

    See https://www.chessprogramming.org/Mop-up_Evaluation.
    """
    king, lone_king = king_of(board, winner), king_of(board, winner ^ 1)
    file, rank = lone_king & 7, lone_king >> 3
    nearness = 14 - abs(file - (king & 7)) - abs(rank - (king >> 3))
    light, dark = (
        pieces_of_kind(board, BISHOP) & LIGHT_SQUARES,
        pieces_of_kind(board, BISHOP) & ~LIGHT_SQUARES,
    )
    if pieces_of_kind(board, ROOK) | pieces_of_kind(board, QUEEN) or (light and dark):
        return SURE_WIN + 8 * nearness + 10 * (abs(2 * file - 7) + abs(2 * rank - 7))
    if pieces_of_kind(board, KNIGHT) and light | dark:  # Only the bishop's own corners will do.
        return SURE_WIN + 8 * nearness + 30 * abs(file - rank if light else file + rank - 7)
    return 0


@inner()
def evaluate(network: Network, board: Board, accumulator: Accumulator) -> int:
    """The score for the side to move, in centipawns."""
    own, rival = _material(board, board.turn), _material(board, board.turn ^ 1)
    if min(own, rival) == 0:
        mop_up = _mop_up(board, board.turn if own else board.turn ^ 1)
        if mop_up:
            return own + mop_up if own else -rival - mop_up
    score = own - rival + output(network, board, accumulator)
    leader = board.turn if score > 0 else board.turn ^ 1
    if not pieces_of_kind(board, PAWN) & pieces_of(board, leader):
        # Without pawns, neither one minor piece nor two knights can force a mate.
        force = own if score > 0 else rival
        if force <= _BISHOP or (force == 2 * _KNIGHT and min(own, rival) == 0):
            return int(score / 16)
    return score

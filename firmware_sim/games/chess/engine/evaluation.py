"""A position's score without a search: material, the network, and what is known of endings."""

from firmware_sim.games.chess.engine.board import Board, all_of, king_of, men_of
from firmware_sim.games.chess.engine.codes import BISHOP, KNIGHT, LIGHT_SQUARES, PAWN, QUEEN, ROOK
from firmware_sim.games.chess.engine.network import Network, Sums, output
from firmware_sim.games.chess.engine.weights import MATERIAL
from firmware_sim.search.compiling import inner
from firmware_sim.search.intrinsics import count_bits

_PAWN, _KNIGHT, _BISHOP, _ROOK, _QUEEN = MATERIAL
_SURE_WIN = 700


@inner(forceinline=True)
def _material(board: Board, side: int) -> int:
    men = men_of(board, side)
    return (
        _PAWN * count_bits(men & all_of(board, PAWN))
        + _KNIGHT * count_bits(men & all_of(board, KNIGHT))
        + _BISHOP * count_bits(men & all_of(board, BISHOP))
        + _ROOK * count_bits(men & all_of(board, ROOK))
        + _QUEEN * count_bits(men & all_of(board, QUEEN))
    )


@inner(forceinline=True)
def is_dead(board: Board) -> bool:
    """Whether the material is insufficient for any mate."""
    if all_of(board, PAWN) | all_of(board, ROOK) | all_of(board, QUEEN):
        return False
    bishops = all_of(board, BISHOP)
    if all_of(board, KNIGHT):
        return count_bits(all_of(board, KNIGHT) | bishops) == 1
    return bishops & LIGHT_SQUARES == 0 or bishops & ~LIGHT_SQUARES == 0


@inner(forceinline=True)
def _hunt(board: Board, hunter: int) -> int:
    """Against a bare king: a score for driving it to a corner, or 0 if pieces alone cannot mate."""
    king, prey = king_of(board, hunter), king_of(board, hunter ^ 1)
    file, rank = prey & 7, prey >> 3
    nearness = 14 - abs(file - (king & 7)) - abs(rank - (king >> 3))
    light, dark = all_of(board, BISHOP) & LIGHT_SQUARES, all_of(board, BISHOP) & ~LIGHT_SQUARES
    if all_of(board, ROOK) | all_of(board, QUEEN) or (light and dark):
        return _SURE_WIN + 8 * nearness + 10 * (abs(2 * file - 7) + abs(2 * rank - 7))
    if all_of(board, KNIGHT) and light | dark:  # Only the bishop's own corners will do.
        return _SURE_WIN + 8 * nearness + 30 * abs(file - rank if light else file + rank - 7)
    return 0


@inner()
def evaluate(network: Network, board: Board, sums: Sums) -> int:
    """For the side to move."""
    own, rival = _material(board, board.turn), _material(board, board.turn ^ 1)
    if min(own, rival) == 0:
        hunt = _hunt(board, board.turn if own else board.turn ^ 1)
        if hunt:
            return own + hunt if own else -rival - hunt
    score = own - rival + output(network, board, sums)
    leader = board.turn if score > 0 else board.turn ^ 1
    if not all_of(board, PAWN) & men_of(board, leader):
        # Without pawns, neither one minor piece nor two knights can force a mate.
        force = own if score > 0 else rival
        if force <= _BISHOP or (force == 2 * _KNIGHT and min(own, rival) == 0):
            return int(score / 16)
    return score

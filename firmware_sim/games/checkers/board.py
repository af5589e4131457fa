"""The dark squares by the books' numbers, and the pieces on them."""

from firmware_sim.core.board import Side, Square, grid, square_at
from firmware_sim.core.position import Piece

BOARD = grid(8, 8, ((-1, -1), (-1, 1), (1, -1), (1, 1)))

SQUARES = {
    1 + 4 * rank + place: square_at((6 + rank % 2 - 2 * place, rank))
    for rank in range(8)
    for place in range(4)
}
NUMBERS = {square: number for number, square in SQUARES.items()}

MAN, KING = "", "K"
MOST_PIECES = 12

_FAR_RANKS = {Side.BLACK: 7, Side.WHITE: 0, None: -1}


def rank_of(square: Square) -> int:
    return BOARD.points[square][1]


def may_head(piece: Piece, origin: Square, target: Square) -> bool:
    """Whether the piece may go this way: a king either way, a man only forward."""
    return piece.kind == KING or (rank_of(target) > rank_of(origin)) == (piece.side is Side.BLACK)


def standing_on(square: Square, piece: Piece) -> Piece:
    """The piece as it stands on this square: a man on the far rank is crowned."""
    return Piece(piece.side, KING) if rank_of(square) == _FAR_RANKS[piece.side] else piece

"""Between the firmware's positions and moves, and those of compiled code."""

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Position
from firmware_sim.games.chess.engine.board import Board, derive
from firmware_sim.games.chess.engine.codes import EMPTY, signed
from firmware_sim.games.chess.translation import NUMBERS, PIECES, SQUARES

_KINDS = "PNBRQK"
_CODES = {piece: 2 * _KINDS.index(piece.kind) + (piece.side is Side.BLACK) for piece in PIECES}
_LONGEST_CLOCK = 1000


def encode_position(position: Position, board: Board) -> None:
    squares = [EMPTY] * 64
    for square, piece in position.pieces.items():
        squares[NUMBERS[square]] = _CODES[piece]
    board.squares[:] = squares
    castling, passant, clock = position.rest
    board.turn = position.turn is Side.BLACK
    board.castling = signed(castling)
    board.passant = 0 if passant is None else 1 << passant
    board.clock = min(clock, _LONGEST_CLOCK)
    derive(board)


def encode_move(move: Move) -> int:
    promotion = _KINDS.index(move.choice or "P")
    return NUMBERS[move.origin] | NUMBERS[move.target] << 6 | promotion << 12


def decode_move(move: int) -> Move:
    promotion = _KINDS[move >> 12] if move >> 12 else ""
    return Move((SQUARES[move & 63], SQUARES[move >> 6 & 63]), promotion)

"""Between the firmware's positions and moves, and those of python-chess."""

from functools import cache
from typing import NamedTuple

import chess

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Piece, Pieces, Position

SQUARES = tuple(name.upper() for name in chess.SQUARE_NAMES)
NUMBERS = {square: number for number, square in enumerate(SQUARES)}
_BITS = dict(zip(SQUARES, chess.BB_SQUARES, strict=True))

PIECES = {
    Piece(Side.WHITE if theirs.color else Side.BLACK, theirs.symbol().upper()): theirs
    for theirs in map(chess.Piece.from_symbol, "KQRBNPkqrbnp")
}


class Rights(NamedTuple):
    """A chess position's `rest`."""

    castling: chess.Bitboard
    """The rooks that may still castle."""
    en_passant: chess.Square | None
    """The square, only if the capture is legal, so that positions which play alike are equal."""
    quiet_plies: int
    """The halfmove clock: plies since the last capture or pawn move."""


def board_with(pieces: Pieces, turn: Side) -> chess.Board:
    """A python-chess board, filled by bitboards for speed: every use of the rules needs one."""
    board, kinds, white = chess.Board(None), dict.fromkeys("PNBRQK", 0), 0
    for square, piece in pieces.items():
        kinds[piece.kind] |= _BITS[square]
        if piece.side is Side.WHITE:
            white |= _BITS[square]
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = (
        kinds.values()
    )
    board.occupied = sum(kinds.values())
    board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK] = white, board.occupied ^ white
    board.turn = turn is Side.WHITE
    return board


def board_of(position: Position) -> chess.Board:
    board = board_with(position.pieces, position.turn)
    board.castling_rights, board.ep_square, board.halfmove_clock = position.rest
    board.fullmove_number = position.move_number
    return board


def position_of(board: chess.Board) -> Position:
    pieces = {
        SQUARES[square]: piece
        for piece, theirs in PIECES.items()
        for square in chess.scan_forward(board.pieces_mask(theirs.piece_type, theirs.color))
    }
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    rights = Rights(board.clean_castling_rights(), en_passant, board.halfmove_clock)
    return Position(pieces, Side.WHITE if board.turn else Side.BLACK, board.fullmove_number, rights)


@cache
def _our_move(origin: chess.Square, target: chess.Square, kind: chess.PieceType | None) -> Move:
    return Move(
        (SQUARES[origin], SQUARES[target]), chess.piece_symbol(kind).upper() if kind else ""
    )


def our_move(move: chess.Move) -> Move:
    return _our_move(move.from_square, move.to_square, move.promotion)


def their_move(move: Move) -> chess.Move:
    return chess.Move.from_uci("".join((*move.path, move.choice)).lower() or "0000")

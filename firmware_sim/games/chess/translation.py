"""Between the firmware's positions and moves, and those of python-chess."""

from typing import NamedTuple

import chess

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Piece, Pieces, Position

SQUARES = tuple(name.upper() for name in chess.SQUARE_NAMES)
NUMBERS = {square: number for number, square in enumerate(SQUARES)}

PIECES = {
    Piece(Side.WHITE if theirs.color else Side.BLACK, theirs.symbol().upper()): theirs
    for theirs in map(chess.Piece.from_symbol, "KQRBNPkqrbnp")
}


class Rights(NamedTuple):
    """A chess position's `rest`."""

    castling: chess.Bitboard
    """The rooks that may still castle."""
    en_passant: chess.Square | None
    """Only where the capture is legal, so that positions which play alike are equal."""
    quiet_plies: int
    """Since the last capture or pawn move."""


def board_with(pieces: Pieces, turn: Side) -> chess.Board:
    board = chess.Board(None)
    board.set_piece_map({NUMBERS[square]: PIECES[piece] for square, piece in pieces.items()})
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


def our_move(move: chess.Move) -> Move:
    choice = chess.piece_symbol(move.promotion).upper() if move.promotion else ""
    return Move((SQUARES[move.from_square], SQUARES[move.to_square]), choice)


def their_move(move: Move) -> chess.Move:
    return chess.Move.from_uci("".join((*move.path, move.choice)).lower() or "0000")

"""The rules of chess, in the terms that the firmware asks for."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from types import MappingProxyType

import chess

from firmware_sim.core import refusals
from firmware_sim.core.board import Side, Square, grid
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position
from firmware_sim.core.rules import ChessSet, Rules
from firmware_sim.core.texts import Text
from firmware_sim.games.chess import book, openings
from firmware_sim.games.chess import wording as words
from firmware_sim.games.chess.dialect import Pgn
from firmware_sim.games.chess.look import LOOK
from firmware_sim.games.chess.notation import ChessNotation, fault_of
from firmware_sim.games.chess.translation import (
    NUMBERS,
    board_of,
    board_with,
    our_move,
    position_of,
    their_move,
)

_FIFTY_MOVES = 100
_PIECES_IN_AN_ENDING = 10
_PLIES_SEEN_AHEAD = 8
_CASTLING_ROOKS = {
    ("E1", "G1"): chess.H1,
    ("E1", "C1"): chess.A1,
    ("E8", "G8"): chess.H8,
    ("E8", "C8"): chess.A8,
}


def _could_mate(board: chess.Board, colour: chess.Color, plies: int) -> bool:
    """False if every line of this length leaves the colour without the means to mate.

    FIDE's articles 5.1.2 and 6.9 ask for any series of legal moves. This sees forced captures,
    stalemates and mates, but not a locked wall of pawns.
    """
    if board.has_insufficient_material(colour):
        return False
    if not (moves := list(board.legal_moves)):
        return board.is_check() and board.turn != colour
    if not plies:
        return True
    for move in moves:
        board.push(move)
        could_mate = _could_mate(board, colour, plies - 1)
        board.pop()
        if could_mate:
            return True
    return False


class Chess(Rules):
    name = "chess"
    board = grid(8, 8)
    sides = (Side.WHITE, Side.BLACK)
    wording = words.WORDING
    look = LOOK
    chess_set = ChessSet.BY_KIND
    engine = f"{__package__}.engine.engine"
    piece_values = MappingProxyType({"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1})
    has_draws = True
    hint_level = 8
    ratings = (600, 950, 1300, 1600, 1950, 2200, 2400, 2600, 2800, 3000)
    asks_for_clock = True

    @cached_property
    def notation(self) -> Notation:
        return ChessNotation(self)

    @cached_property
    def dialect(self) -> Dialect:
        return Pgn(self)

    def start(self) -> Position:
        return position_of(chess.Board())

    def legal_moves(self, position: Position) -> Iterator[Move]:
        return map(our_move, board_of(position).legal_moves)

    def completions(self, position: Position, path: Path) -> Iterator[Move]:
        moves = board_of(position).generate_legal_moves(chess.BB_SQUARES[NUMBERS[path[0]]])
        return (move for move in map(our_move, moves) if move.path[: len(path)] == path)

    def play(self, position: Position, move: Move) -> Position:
        board = board_of(position)
        board.push(their_move(move))
        return position_of(board)

    def outcome(self, position: Position) -> Outcome | None:
        board = board_of(position)
        if not any(board.legal_moves):
            if board.is_check():
                return Outcome(self.side_after(position.turn), words.CHECKMATE, position.turn)
            return Outcome(None, words.STALEMATE)
        if board.is_insufficient_material():
            return Outcome(None, words.NO_MATERIAL, is_final=False)
        if board.halfmove_clock >= _FIFTY_MOVES:
            return Outcome(None, words.FIFTY_MOVES, is_final=False)
        return None

    def set_up(self, pieces: Pieces, turn: Side) -> Position | Text:
        board = board_with(pieces, turn)
        board.castling_rights = chess.BB_CORNERS
        board.castling_rights = board.clean_castling_rights()
        if fault := fault_of(board):
            return fault
        position = position_of(board)
        return refusals.ALREADY_DECIDED if self.outcome(position) else position

    def with_piece(self, pieces: Pieces, square: Square, piece: Piece) -> Pieces:
        if piece.kind == "K":
            pieces = {at: other for at, other in pieces.items() if other != piece}
        return {**pieces, square: piece}

    def book_move(self, position: Position, level: int, seed: int) -> Move | None:
        return book.book_move(position, level, seed)

    def opening_name(self, positions: Sequence[Position]) -> Text | None:
        return openings.opening_name(positions)

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        if not path or square in position.squares_of(position.turn):
            return super().obstacle(position, path, square)
        board, origin, target = board_of(position), NUMBERS[path[0]], NUMBERS[square]
        rook = _CASTLING_ROOKS.get((path[0], square))
        if rook is not None and origin == board.king(board.turn):
            if not board.castling_rights & board.occupied_co[board.turn] & chess.BB_SQUARES[rook]:
                return words.CASTLING_LOST
            is_blocked = board.occupied & chess.between(origin, rook)
            return words.CASTLING_BLOCKED if is_blocked else words.CASTLING_IN_CHECK
        ends = chess.BB_SQUARES[origin], chess.BB_SQUARES[target]
        if any(board.generate_pseudo_legal_moves(*ends)):
            return words.STAYS_IN_CHECK if board.is_check() else words.INTO_CHECK
        return words.WRONG_WAY[position.pieces[path[0]].kind]

    def in_check(self, position: Position) -> bool:
        return board_of(position).is_check()

    def repetition_key(self, position: Position) -> Hashable:
        rights = position.rest
        return frozenset(position.pieces.items()), position.turn, rights.castling, rights.en_passant

    def could_win(self, position: Position, side: Side) -> bool:
        return _could_mate(board_of(position), side is Side.WHITE, _PLIES_SEEN_AHEAD)

    def allows_null_move(self, position: Position) -> bool:
        board = board_of(position)
        return not board.is_check() and any(board.legal_moves)

    def is_late(self, position: Position) -> bool:
        return super().is_late(position) or len(position.pieces) <= _PIECES_IN_AN_ENDING

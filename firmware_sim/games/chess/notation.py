"""FEN and SAN."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import chess

from firmware_sim.core.errors import MalformedError
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Path, Piece, Position
from firmware_sim.core.texts import Language, Text, in_context
from firmware_sim.games.chess import wording
from firmware_sim.games.chess.translation import (
    NUMBERS,
    PIECES,
    board_of,
    board_with,
    position_of,
    their_move,
)

_PIECE_LETTERS = in_context("the letters of king, queen, rook, bishop and knight", "KQRBN")
_CASTLING_ONTO_THE_ROOK: Mapping[Path, Path] = {
    (f"E{rank}", f"{rook}{rank}"): (f"E{rank}", f"{king}{rank}")
    for rank in "18"
    for rook, king in ("HG", "AC")
}
_NO_EN_PASSANT = (
    chess.STATUS_INVALID_EP_SQUARE | chess.STATUS_IMPOSSIBLE_CHECK | chess.STATUS_TOO_MANY_CHECKERS
)
"""The signs that the last move cannot have been a pawn's double step past that square."""
_USUAL_REST = ("-", "-", "0", "1")
_WRONG_FIELDS = Text(
    "a FEN has the pieces, the side to move, castling, en passant and two numbers, as in {start!r}"
).given(start=chess.STARTING_FEN)
_WRONG_CASTLING = Text("castling must be - or letters from KQkq, not {found!r}")
_WRONG_COUNT = Text("the count of quiet moves must be a number below 1000000000, not {found!r}")


def fault_of(board: chess.Board) -> Text | None:
    """Why the position cannot be played. It need not be one that a game can lead to."""
    status = board.status()
    return next((text for flag, text in wording.FAULTS.items() if status & flag), None)


class ChessNotation(Notation):
    @cached_property
    def letters(self) -> Mapping[Piece, str]:
        return {ours: theirs.symbol() for ours, theirs in PIECES.items()}

    def format_position(self, position: Position) -> str:
        return board_of(position).fen()

    def parse_position(self, text: str) -> Position:
        """Fields that are left off the end have their usual values, as in EPD."""
        fields = text.split()
        if not 2 <= len(fields) <= 6:
            raise MalformedError(_WRONG_FIELDS)
        pieces, turn, castling, passed, quiet, number = *fields, *_USUAL_REST[len(fields) - 2 :]
        board = board_with(self.parse_pieces(pieces), self.parse_side(turn))
        if not re.fullmatch("-|[KQkq]{1,4}", castling):
            raise MalformedError(_WRONG_CASTLING.given(found=castling))
        if not re.fullmatch("[0-9]{1,9}", quiet):
            raise MalformedError(_WRONG_COUNT.given(found=quiet))
        # python-chess takes the letters only once each, and White's first.
        board.set_castling_fen("".join(sorted(set(castling))))
        # Board editors, such as Lichess's, leave a right standing when its king or rook is moved.
        board.castling_rights = board.clean_castling_rights()
        board.ep_square = None if passed == "-" else NUMBERS[self.parse_square(passed)]
        if board.status() & _NO_EN_PASSANT:  # They leave this square standing too.
            board.ep_square = None
        board.halfmove_clock = int(quiet)
        # Many programs write move 0 for a position that has been set up.
        board.fullmove_number = 1 if number == "0" else self.parse_move_number(number)
        if fault := fault_of(board):
            raise MalformedError(fault)
        return position_of(board)

    def resembles_position(self, text: str) -> bool:
        pieces = "".join(text.split()[:1])
        return "/" in pieces and not set(pieces).isdisjoint("KQNkqn")

    def parse_path(self, position: Position, squares: Sequence[str]) -> Path:
        """Programs that also play Chess960 write castling as the king taking its rook: e1h1."""
        path = super().parse_path(position, squares)
        if castling := _CASTLING_ONTO_THE_ROOK.get(path):
            king, rook = map(position.pieces.get, path)
            if king and rook and (king.kind, rook.kind) == ("K", "R") and king.side is rook.side:
                return castling
        return path

    def format_move(self, position: Position, move: Move) -> str:
        return board_of(position).san(their_move(move))

    def display_move(self, position: Position, move: Move, language: Language) -> str:
        letters = str.maketrans(_PIECE_LETTERS.english, _PIECE_LETTERS(language))
        return self.format_move(position, move).translate(letters)

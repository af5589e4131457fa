"""A game's positions and moves as text. A game with a notation of its own overrides these."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Protocol

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position
from firmware_sim.core.texts import Language, Text

_RUN_OR_LETTER = re.compile(r"([1-9][0-9]?)|(.)")
_MOVE_NUMBER = re.compile(r"[1-9][0-9]{0,8}")

_WRONG_FIELDS = Text(
    "a position has three fields (pieces, side to move, move number), as in {start!r}"
)
_WRONG_RANKS = Text("the position has {found} ranks, but {game} has {wanted}")
_WRONG_SQUARES = Text(
    "rank {rank} of the position has {found} squares, but in {game} it has {wanted}"
)
_NO_PIECE = Text("{letter!r} is not a piece in {game}, which has {letters}")
_NO_SIDE = Text("{letter!r} is not a side in {game}, which has {letters}")
_NO_SQUARE = Text("{square} is not a square on the board of {game}")
_WRONG_NUMBER = Text("the move number must be from 1 to 999999999, not {found!r}")


class Playable(Protocol):
    """The part of `Rules` that a notation needs. `Rules` itself depends on this module."""

    name: str
    board: Board

    @property
    def sides(self) -> tuple[Side, ...]: ...

    def start(self) -> Position: ...

    def legal_moves(self, position: Position) -> Iterator[Move]: ...

    def play(self, position: Position, move: Move) -> Position: ...

    def outcome(self, position: Position) -> Outcome | None: ...


class Notation:
    """Reads and writes positions and moves.

    By default a position is as in FEN: the ranks from the top with a letter for each piece, the
    side to move, and the move number.
    """

    def __init__(self, rules: Playable) -> None:
        self.rules = rules

    @cached_property
    def letters(self) -> Mapping[Piece, str]:
        """A letter for each piece of the game. Case counts only where it tells two apart."""
        return {Piece(side): side.value for side in self.rules.sides}

    # Positions

    def format_position(self, position: Position) -> str:
        pieces = self.format_pieces(position.pieces)
        return f"{pieces} {position.turn.lower()} {position.move_number}"

    def parse_position(self, text: str) -> Position:
        """The position for this text, even a decided one. Raises MalformedError if impossible."""
        pieces, turn, move_number = self.split_position(text)
        position = Position(self.parse_pieces(pieces), turn, move_number)
        if fault := self.fault_in(position):
            raise MalformedError(fault)
        return position

    def fault_in(self, position: Position) -> Text | None:
        """Why a position that is spelt rightly cannot be one of this game."""
        return None

    def resembles_position(self, text: str) -> bool:
        """Whether a faulty position, with no game named, was plainly meant for this one."""
        return False

    def split_position(self, text: str) -> tuple[str, Side, int]:
        fields = text.split()
        if len(fields) != 3:
            start = self.format_position(self.rules.start())
            raise MalformedError(_WRONG_FIELDS.given(start=start))
        return fields[0], self.parse_side(fields[1]), self.parse_move_number(fields[2])

    def format_pieces(self, pieces: Pieces) -> str:
        return "/".join(
            "".join(
                str(len(list(run))) if piece is None else self.letters[piece] * len(list(run))
                for piece, run in groupby(map(pieces.get, row))
            )
            for row in self.rules.board.rows
        )

    def parse_pieces(self, text: str) -> Pieces:
        """The pieces in a position's first field, with no check on their kinds' numbers."""
        ranks, rows, game = text.split("/"), self.rules.board.rows, self.rules.name
        if len(ranks) != len(rows):
            raise MalformedError(_WRONG_RANKS.given(found=len(ranks), wanted=len(rows), game=game))
        pieces: dict[Square, Piece] = {}
        for row, rank in zip(rows, ranks, strict=True):
            contents: list[Piece | None] = []
            for run, letter in _RUN_OR_LETTER.findall(rank):
                contents += [None] * int(run) if run else [self._parse_piece(letter)]
            if len(contents) != len(row):
                counts = {"found": len(contents), "wanted": len(row)}
                raise MalformedError(_WRONG_SQUARES.given(rank=row[0][1:], game=game, **counts))
            pieces |= {at: piece for at, piece in zip(row, contents, strict=True) if piece}
        return pieces

    def parse_side(self, letter: str) -> Side:
        if letter.upper() not in self.rules.sides:
            game, letters = self.rules.name, ", ".join(self.rules.sides)
            raise MalformedError(_NO_SIDE.given(letter=letter, game=game, letters=letters))
        return Side(letter.upper())

    def parse_square(self, name: str) -> Square:
        if name.upper() not in self.rules.board:
            raise MalformedError(_NO_SQUARE.given(square=name.upper(), game=self.rules.name))
        return name.upper()

    @staticmethod
    def parse_move_number(text: str) -> int:
        if not _MOVE_NUMBER.fullmatch(text):
            raise MalformedError(_WRONG_NUMBER.given(found=text))
        return int(text)

    def _parse_piece(self, letter: str) -> Piece:
        named = {name: piece for piece, name in self.letters.items()}
        if piece := named.get(letter) or named.get(letter.upper()):
            return piece
        game, letters = self.rules.name, ", ".join(named)
        raise MalformedError(_NO_PIECE.given(letter=letter, game=game, letters=letters))

    # Moves

    def parse_path(self, position: Position, squares: Sequence[str]) -> Path:
        """The squares to press for a move that is written with these."""
        return tuple(map(self.parse_square, squares))

    def format_move(self, position: Position, move: Move) -> str:
        """The move as people write it."""
        return str(move)

    def display_move(self, position: Position, move: Move, language: Language) -> str:
        """The move as the screen names it: in the user's language, and by the device's squares."""
        return self.format_move(position, move)

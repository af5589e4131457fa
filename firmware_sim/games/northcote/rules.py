"""The rules of Northcote's game."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, count
from operator import xor
from typing import NamedTuple

from firmware_sim.core.board import Side, Square, grid, square_at
from firmware_sim.core.chance import derive
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position, without
from firmware_sim.core.rules import ChessSet, Rules
from firmware_sim.core.steps import half_moved
from firmware_sim.core.texts import Text
from firmware_sim.games.northcote import wording as words
from firmware_sim.games.northcote.look import LOOK

_SIZE = 8
_BOARD = grid(_SIZE, _SIZE)
# With a gap, so that every column begins as a pile of Nim.
_START_RANKS = [
    (white, black) for white, black in combinations(range(_SIZE), 2) if black > white + 1
]


class Column(NamedTuple):
    """A file, with the ranks of the mover's piece and of its rival's."""

    file: int
    own: int
    rival: int

    @property
    def gap(self) -> int:
        return abs(self.own - self.rival) - 1

    @property
    def own_ranks(self) -> range:
        """The ranks that the mover's piece can reach, and its own."""
        return range(self.rival) if self.own < self.rival else range(self.rival + 1, _SIZE)

    @property
    def rival_ranks(self) -> range:
        return Column(self.file, self.rival, self.own).own_ranks


def columns_of(position: Position) -> list[Column]:
    own: dict[int, int] = {}
    rival: dict[int, int] = {}
    for square, piece in position.pieces.items():
        file, rank = _BOARD.points[square]
        (own if piece.side is position.turn else rival)[file] = rank
    return [Column(file, own[file], rival[file]) for file in sorted(own)]


def imbalance(columns: Iterable[Column]) -> int:
    """The Nim sum of the gaps. The side to move can win unless it is 0."""
    return reduce(xor, (column.gap for column in columns))


def _position(ranks: Sequence[tuple[int, int]]) -> Position:
    pieces = {
        square_at((file, rank)): Piece(side)
        for file, pair in enumerate(ranks)
        for side, rank in zip(Northcote.sides, pair, strict=True)
    }
    return Position(pieces, Side.WHITE)


class _Notation(Notation):
    def fault_in(self, position: Position) -> Text | None:
        pieces = position.pieces
        for file in sorted({square[0] for square in pieces}):
            sides = [piece.side for square, piece in pieces.items() if square[0] == file]
            if len(sides) != 2 or sides[0] is sides[1]:
                return words.NOT_A_PAIR.given(file=file.lower())
        return None if pieces else words.NO_COLUMN


@dataclass(eq=False)
class Northcote(Rules):
    columns: int = 4

    name = "northcote"
    board = _BOARD
    sides = (Side.WHITE, Side.BLACK)
    wording = words.WORDING
    look = LOOK
    chess_set = ChessSet.BY_COLOUR
    options = (words.COLUMNS,)
    engine = f"{__package__}.engine"
    level_scores = (100, 67, 98, 58, 85, 72, 78, 83, 67)
    is_compiled = False
    has_draws = True
    hint_level = 10

    @cached_property
    def notation(self) -> Notation:
        return _Notation(self)

    def start(self) -> Position:
        return _position([(0, 7), (0, 6), (2, 7), (0, 4)])

    def drawn_start(self, seed: int) -> Position:
        draws = (
            _position(
                [
                    _START_RANKS[derive(seed, f"draw {draw} column {file}") % len(_START_RANKS)]
                    for file in range(self.columns)
                ]
            )
            for draw in count()
        )
        return next(each for each in draws if imbalance(columns_of(each)))

    def legal_moves(self, position: Position) -> Iterator[Move]:
        return (
            Move((square_at((column.file, column.own)), square_at((column.file, rank))))
            for column in columns_of(position)
            for rank in column.own_ranks
            if rank != column.own
        )

    def play(self, position: Position, move: Move) -> Position:
        return self.turn_over(position, half_moved(position.pieces, move.path))

    def outcome(self, position: Position) -> Outcome | None:
        if any(self.legal_moves(position)):
            return None
        return Outcome(self.side_after(position.turn), words.CANNOT_MOVE, position.turn)

    def repetition_key(self, position: Position) -> Hashable:
        return frozenset(position.pieces.items()), position.turn

    def implied_origin(self, position: Position, square: Square) -> Square | None:
        return next(
            (own for own in position.squares_of(position.turn) if own[0] == square[0]), None
        )

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        if not path:
            return words.NOT_IN_USE
        if square[0] != path[0][0]:
            return words.STAYS_IN_COLUMN
        return words.ONTO_RIVAL if square in position.pieces else words.PAST_RIVAL

    def with_piece(self, pieces: Pieces, square: Square, piece: Piece) -> Pieces:
        """The pieces after one is put in place of that colour's old one in the column."""
        old = (at for at in pieces if at[0] == square[0] and pieces[at] == piece)
        return {**without(pieces, *old), square: piece}

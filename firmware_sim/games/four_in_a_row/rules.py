"""The rules of Four in a row."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from firmware_sim.core.board import Board, Side, Square, grid, square_at
from firmware_sim.core.checking import Finished, Refused, Verdict
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position, without
from firmware_sim.core.rules import Rules
from firmware_sim.games.four_in_a_row import wording as words
from firmware_sim.games.four_in_a_row.look import LOOK
from firmware_sim.games.four_in_a_row.notation import ColumnDialect, ColumnNotation

FILES = 7


@cache
def _board(rows: int) -> Board:
    return grid(FILES, rows)


@cache
def _lines(board: Board) -> list[frozenset[Square]]:
    lines = (
        frozenset(square_at((file + n * right, rank + n * up)) for n in range(4))
        for file, rank in board.points.values()
        for right, up in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    return [line for line in lines if line <= board.points.keys()]


@dataclass(eq=False)
class FourInARow(Rules):
    rows: int = 6

    sides = (Side.WHITE, Side.BLACK)
    wording = words.WORDING
    look = LOOK
    options = (words.ROWS,)
    engine = f"{__package__}.engine.engine"
    level_scores = (75, 82, 68, 69, 67, 65, 81, 87, 87)
    has_draws = True
    hint_level = 10

    def __post_init__(self) -> None:
        self.name = "four" if self.rows == 6 else f"four{self.rows}"
        self.board = _board(self.rows)
        if self.rows == 6:
            self.engine_data = (("bitbully_databases", "assets/book_12ply_distances.dat"),)

    @cached_property
    def notation(self) -> Notation:
        return ColumnNotation(self)

    @cached_property
    def dialect(self) -> Dialect:
        return ColumnDialect(self)

    def start(self) -> Position:
        return Position({}, Side.WHITE)

    def legal_moves(self, position: Position) -> Iterator[Move]:
        tops = () if self.outcome(position) else self.board.rows[0]
        landings = (self._landing(position.pieces, top) for top in tops)
        return (Move((square,)) for square in landings if square)

    def play(self, position: Position, move: Move) -> Position:
        return self.turn_over(position, {**position.pieces, move.target: Piece(position.turn)})

    def outcome(self, position: Position) -> Outcome | None:
        for side in self.sides:
            if squares := self.squares_in_lines(position, side):
                return Outcome(side, words.HAS_FOUR, self.side_after(side), squares)
        is_full = len(position.pieces) == len(self.board.points)
        return Outcome(None, words.BOARD_FULL) if is_full else None

    def squares_in_lines(self, position: Position, side: Side) -> tuple[Square, ...]:
        lines = filter(set(position.squares_of(side)).issuperset, _lines(self.board))
        return tuple(sorted({square for line in lines for square in line}))

    def is_late(self, position: Position) -> bool:
        return 3 * len(position.pieces) >= 2 * len(self.board.points)

    def press(self, position: Position, path: Path, square: Square) -> Verdict:
        if landing := self._landing(position.pieces, square):
            return Finished(Move((landing,)))
        return Refused(words.COLUMN_FULL.given(file=square[0].lower()))

    def with_piece(self, pieces: Pieces, square: Square, piece: Piece) -> Pieces:
        """The discs after one is added: in place of the pressed one, or on top of its column."""
        landing = None if square in pieces else self._landing(pieces, square)
        return {**pieces, landing or square: piece}

    def without_piece(self, pieces: Pieces, square: Square) -> Pieces:
        """The discs after one is taken out, and those above it have dropped."""
        column = self._column(square)
        left = [pieces[at] for at in column if at in pieces and at != square]
        return {**without(pieces, *column), **dict(zip(column, left, strict=False))}

    def _column(self, square: Square) -> list[Square]:
        return [f"{square[0]}{rank}" for rank in range(1, self.rows + 1)]

    def _landing(self, pieces: Pieces, square: Square) -> Square | None:
        return next((at for at in self._column(square) if at not in pieces), None)

"""The rules of Reversi. A move is the one square on which a disc is put."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from firmware_sim.core import refusals
from firmware_sim.core.board import EIGHT_WAYS, Point, Side, Square, grid, square_at
from firmware_sim.core.checking import Refused, Verdict
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.steps import Step
from firmware_sim.core.texts import Text
from firmware_sim.games.reversi import wording as words
from firmware_sim.games.reversi.look import LOOK
from firmware_sim.games.reversi.notation import Diagrams, Transcripts

_BOARD = grid(8, 8)
_BLACK, _WHITE = Piece(Side.BLACK), Piece(Side.WHITE)
_LATE_DISCS = 44


def _ray(start: Point, direction: Point) -> Path:
    (file, rank), (right, up) = start, direction
    squares = (square_at((file + n * right, rank + n * up)) for n in range(1, _BOARD.size))
    return tuple(takewhile(_BOARD.__contains__, squares))


_RAYS = {
    square: [ray for way in EIGHT_WAYS if len(ray := _ray(point, way)) > 1]
    for square, point in _BOARD.points.items()
}


def enclosed_rows(pieces: Pieces, side: Side, square: Square) -> Iterator[Path]:
    """The rows of discs that one of this side would turn over from an empty square."""
    for ray in _RAYS[square]:
        for length, further in enumerate(ray):
            if further not in pieces:
                break
            if pieces[further].side is side:
                if length:
                    yield ray[:length]
                break


def _targets(pieces: Pieces, side: Side) -> Iterator[Square]:
    empty = (square for square in _RAYS if square not in pieces)
    return (square for square in empty if any(enclosed_rows(pieces, side, square)))


class Reversi(Rules):
    name = "reversi"
    board = _BOARD
    sides = (Side.BLACK, Side.WHITE)
    wording = words.WORDING
    look = LOOK
    engine = f"{__package__}.engine.engine"
    level_scores = (74, 83, 92, 92, 95, 97, 87, 83, 87)
    has_draws = True
    history_length = 1
    hint_level = 9

    @cached_property
    def notation(self) -> Notation:
        return Diagrams(self)

    @cached_property
    def dialect(self) -> Dialect:
        return Transcripts(self)

    def start(self) -> Position:
        return Position({"D4": _WHITE, "E5": _WHITE, "D5": _BLACK, "E4": _BLACK}, Side.BLACK)

    def legal_moves(self, position: Position) -> Iterator[Move]:
        return (Move((square,)) for square in _targets(position.pieces, position.turn))

    def play(self, position: Position, move: Move) -> Position:
        pieces, disc = dict(position.pieces), Piece(position.turn)
        for square in move.path:
            for row in enclosed_rows(position.pieces, position.turn, square):
                pieces |= dict.fromkeys((square, *row), disc)
        return self.turn_over(position, pieces)

    def outcome(self, position: Position) -> Outcome | None:
        if any(any(_targets(position.pieces, side)) for side in self.sides):
            return None
        discs = {side: len(position.squares_of(side)) for side in self.sides}
        loser, winner = sorted(discs, key=discs.__getitem__)
        if discs[winner] == discs[loser]:
            return Outcome(None, words.AS_MANY_DISCS.given(each=discs[winner]))
        count = words.MORE_DISCS.given(more=discs[winner], fewer=discs[loser])
        return Outcome(winner, count, loser)

    def press(self, position: Position, path: Path, square: Square) -> Verdict:
        if square in position.pieces:  # No disc is ever lifted, not even one's own.
            return Refused(refusals.OCCUPIED)
        return super().press(position, path, square)

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        rival = Piece(self.side_after(position.turn))
        touches = rival in map(position.pieces.get, _BOARD.neighbours[square])
        return words.ENCLOSES_NOTHING if touches else words.TOUCHES_NO_RIVAL

    def needs_press(self, step: Step) -> bool:
        return False

    def is_late(self, position: Position) -> bool:
        return len(position.pieces) >= _LATE_DISCS

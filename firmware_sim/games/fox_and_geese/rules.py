"""The rules of Fox and Geese. Black is the fox, and White the geese."""

from collections.abc import Iterator
from functools import cached_property

from firmware_sim.core import refusals
from firmware_sim.core.board import Side, Square, grid
from firmware_sim.core.checking import Choose, Finished, Verdict
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position, without
from firmware_sim.core.rules import ChessSet, Rules
from firmware_sim.core.steps import half_moved
from firmware_sim.core.texts import Text
from firmware_sim.games.fox_and_geese import wording as words
from firmware_sim.games.fox_and_geese.look import FOX, GOOSE, LOOK

BOARD = grid(8, 8, directions=((-1, -1), (1, -1), (-1, 1), (1, 1)))
DARK_SQUARES = tuple(square for square, point in BOARD.points.items() if sum(point) % 2 == 0)
GOAL, _DENS = DARK_SQUARES[:4], DARK_SQUARES[-4:]


def rank_of(square: Square) -> int:
    return BOARD.points[square][1]


def steps_down(square: Square) -> list[Square]:
    return [near for near in BOARD.neighbours[square] if rank_of(near) < rank_of(square)]


def fox_in(position: Position) -> Square | None:
    """The fox's square, or None until it has been placed."""
    return next(iter(position.squares_of(Side.BLACK)), None)


class _Notation(Notation):
    def fault_in(self, position: Position) -> Text | None:
        if light := sorted(position.pieces.keys() - DARK_SQUARES):
            return words.LIGHT_SQUARE.given(square=light[0].lower())
        foxes, geese = (len(position.squares_of(side)) for side in self.rules.sides)
        if foxes > 1 or not 1 <= geese <= len(GOAL):
            return words.WRONG_NUMBERS
        return words.FOX_NOT_PLACED if not foxes and position.turn is Side.WHITE else None


class FoxAndGeese(Rules):
    name = "fox"
    board = BOARD
    sides = (Side.BLACK, Side.WHITE)
    wording = words.WORDING
    look = LOOK
    chess_set = ChessSet.BY_COLOUR
    engine = f"{__package__}.engine"
    level_scores = (63, 62, 69, 72, 63, 63, 58, 59, 72)
    is_compiled = False
    hint_level = 10

    @cached_property
    def notation(self) -> Notation:
        return _Notation(self)

    def start(self) -> Position:
        return Position(dict.fromkeys(GOAL, GOOSE), Side.BLACK)

    def legal_moves(self, position: Position) -> Iterator[Move]:
        fox, geese = fox_in(position), sorted(position.squares_of(Side.WHITE))
        paths: list[Path]
        if fox is None:
            paths = [(den,) for den in _DENS]
        elif fox in GOAL:
            paths = []
        elif position.turn is Side.BLACK:
            paths = [(fox, near) for near in BOARD.neighbours[fox]]
        else:
            paths = [(goose, near) for goose in geese for near in steps_down(goose)]
        return (Move(path) for path in paths if path[-1] not in position.pieces)

    def play(self, position: Position, move: Move) -> Position:
        if len(move.path) == 1:
            return self.turn_over(position, {**position.pieces, move.target: FOX})
        return self.turn_over(position, half_moved(position.pieces, move.path))

    def outcome(self, position: Position) -> Outcome | None:
        if fox_in(position) in GOAL:
            return Outcome(Side.BLACK, words.FOX_IS_THROUGH, Side.WHITE)
        if any(self.legal_moves(position)):
            return None
        reason = words.FOX_IS_CAUGHT if position.turn is Side.BLACK else words.GEESE_ARE_STUCK
        return Outcome(self.side_after(position.turn), reason, position.turn)

    def invitation(self, position: Position) -> Text:
        if position.turn is Side.WHITE:
            return words.TO_MOVE_GOOSE
        return words.TO_MOVE_FOX if fox_in(position) else words.TO_PLACE_FOX

    def press(self, position: Position, path: Path, square: Square) -> Verdict:
        match super().press(position, path, square):
            case Finished(move) if len(move.path) == 1:
                return Choose((move,))
            case verdict:
                return verdict

    def implied_origin(self, position: Position, square: Square) -> Square | None:
        return fox_in(position) if position.turn is Side.BLACK else None

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        if fox_in(position) is None:
            return refusals.OCCUPIED if square in _DENS else words.NOT_A_DEN
        if not path:
            return words.NO_GOOSE
        if square in position.pieces:
            return words.OCCUPIED
        return words.FOX_STEPS if position.turn is Side.BLACK else words.GOOSE_STEPS

    def with_piece(self, pieces: Pieces, square: Square, piece: Piece) -> Pieces:
        """The pieces after one is added. A second fox replaces the first."""
        old = (at for at in pieces if pieces[at] == piece == FOX)
        return {**without(pieces, *old), square: piece}

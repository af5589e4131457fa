"""The rules of checkers. A position's `rest` counts the plies with no capture and no man moved."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType

from firmware_sim.core import refusals
from firmware_sim.core.board import Side, Square
from firmware_sim.core.checking import Refused, Verdict
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Outcome, Path, Piece, Pieces, Position, without
from firmware_sim.core.rules import ChessSet, Rules
from firmware_sim.core.steps import Step
from firmware_sim.core.texts import Text
from firmware_sim.games.checkers import wording as words
from firmware_sim.games.checkers.board import (
    BOARD,
    KING,
    MAN,
    NUMBERS,
    SQUARES,
    may_head,
    rank_of,
    standing_on,
)
from firmware_sim.games.checkers.dialect import Pdn
from firmware_sim.games.checkers.look import LOOK
from firmware_sim.games.checkers.notation import CheckersNotation, fault_of

QUIET_PLIES_TO_DRAW = 80
_PIECES_IN_AN_ENDING = 8

_JUMPED = {(origin, to): over for origin, jumps in BOARD.jumps.items() for over, to in jumps}


def captured_by(path: Path) -> list[Square]:
    return [_JUMPED[hop] for hop in pairwise(path) if hop in _JUMPED]


def _own_squares(position: Position) -> list[Square]:
    return sorted(position.squares_of(position.turn), key=NUMBERS.__getitem__)


def captures(position: Position) -> Iterator[Move]:
    for origin in _own_squares(position):
        yield from _chains(position.pieces, (origin,))


def _chains(pieces: Pieces, path: Path) -> Iterator[Move]:
    """The capture chains from here. A man is not crowned midway, so it stops on the far rank."""
    piece, here, is_finished = pieces[path[0]], path[-1], len(path) > 1
    for over, landing in BOARD.jumps[here]:
        is_rival = over in pieces and pieces[over].side is not piece.side
        is_free = landing not in pieces or landing == path[0]
        if is_rival and is_free and may_head(piece, here, landing):
            is_finished = False
            yield from _chains(without(pieces, over), (*path, landing))
    if is_finished:
        yield Move(path)


def _steps(position: Position) -> Iterator[Move]:
    for origin in _own_squares(position):
        for target in BOARD.neighbours[origin]:
            if target not in position.pieces and may_head(position.pieces[origin], origin, target):
                yield Move((origin, target))


class Checkers(Rules):
    name = "checkers"
    board = BOARD
    sides = (Side.BLACK, Side.WHITE)
    wording = words.WORDING
    look = LOOK
    chess_set = ChessSet.BY_COLOUR
    engine = f"{__package__}.engine.engine"
    level_scores = (89, 88, 94, 78, 88, 80, 80, 88, 83)
    piece_values = MappingProxyType({MAN: 1, KING: 1})
    has_draws = True

    @cached_property
    def notation(self) -> Notation:
        return CheckersNotation(self)

    @cached_property
    def dialect(self) -> Dialect:
        return Pdn(self)

    def start(self) -> Position:
        homes = {Side.BLACK: range(1, 13), Side.WHITE: range(21, 33)}
        men = {SQUARES[number]: Piece(side) for side, home in homes.items() for number in home}
        return Position(men, Side.BLACK, rest=0)

    def legal_moves(self, position: Position) -> Iterator[Move]:
        if not position.squares_of(self.side_after(position.turn)):
            return iter(())
        return iter(list(captures(position)) or _steps(position))

    def play(self, position: Position, move: Move) -> Position:
        piece, captured = position.pieces[move.origin], captured_by(move.path)
        pieces = without(position.pieces, move.origin, *captured)
        pieces[move.target] = standing_on(move.target, piece)
        is_quiet = piece.kind == KING and not captured
        return self.turn_over(position, pieces, position.rest + 1 if is_quiet else 0)

    def outcome(self, position: Position) -> Outcome | None:
        for side in self.sides:
            if not position.squares_of(side):
                return Outcome(self.side_after(side), words.ALL_CAPTURED, side)
        if not any(_steps(position)) and not any(captures(position)):
            return Outcome(self.side_after(position.turn), words.BLOCKED, position.turn)
        if position.rest >= QUIET_PLIES_TO_DRAW:
            return Outcome(None, words.FORTY_MOVES, is_final=False)
        return None

    def repetition_key(self, position: Position) -> Hashable:
        return frozenset(position.pieces.items()), position.turn

    def is_late(self, position: Position) -> bool:
        return super().is_late(position) or len(position.pieces) <= _PIECES_IN_AN_ENDING

    # Entering a move

    def press(self, position: Position, path: Path, square: Square) -> Verdict:
        """The verdict on a press. A due capture is easily missed, so the first press names it."""
        capturers = {move.origin for move in captures(position)}
        if not path and capturers and square not in capturers:
            return Refused(words.must_capture(capturers))
        return super().press(position, path, square)

    def obstacle(self, position: Position, path: Path, square: Square) -> Text:
        if len(path) > 1:
            return words.must_jump_on(path[-1], self.next_presses(position, path))
        if path and any(_chains(position.pieces, path)):
            return words.must_jump(path[0], self.next_presses(position, path))
        if square not in NUMBERS:
            return words.LIGHT_SQUARE
        if not path or square in position.pieces:
            return super().obstacle(position, path, square)
        origin, piece = path[0], position.pieces[path[0]]
        if rank_of(origin) != rank_of(square) and not may_head(piece, origin, square):
            return words.BACKWARDS
        return words.NOTHING_TO_JUMP if (origin, square) in _JUMPED else words.TOO_FAR

    def needs_press(self, step: Step) -> bool:
        return False

    # Setting up

    def set_up(self, pieces: Pieces, turn: Side) -> Position | Text:
        if fault := fault_of(pieces):
            return fault
        position = Position(pieces, turn, rest=0)
        return refusals.ALREADY_DECIDED if self.outcome(position) else position

    def with_piece(self, pieces: Pieces, square: Square, piece: Piece) -> Pieces:
        return {**pieces, square: standing_on(square, piece)}

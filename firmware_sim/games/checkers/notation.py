"""PDN's positions and moves, which name the dark squares by number."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from firmware_sim.core.board import Side, Square
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Piece, Pieces, Position
from firmware_sim.core.texts import COLOURS, Language, Text
from firmware_sim.games.checkers import wording
from firmware_sim.games.checkers.board import (
    BOARD,
    KING,
    MAN,
    MOST_PIECES,
    NUMBERS,
    SQUARES,
    standing_on,
)

# Some sites add two counters, which are read and have no effect.
_POSITION = re.compile(r"([BW]):([BW])([^:]*):(?!\2)([BW])([^:]*?)(?::[HF][0-9]+){0,2}\.?")
_RUN = re.compile(r"(K?)([0-9]{1,3})(?:[-–]K?([0-9]{1,3}))?")

_WRONG_FIELDS = Text(
    "a position of checkers has the side to move and each side's squares, as in {example}"
).given(example="B:W21-32:B1,5,K9")
_NO_RUN = Text("{found!r} is not a piece or a run of pieces, as 9, K9 and 1-12 are")
_NO_SQUARE = Text("checkers has the squares 1 to 32, and no {number}")
_TWICE = Text("square {number} is listed twice")


def fault_of(pieces: Pieces) -> Text | None:
    if light := sorted(pieces.keys() - NUMBERS.keys()):
        return wording.LIGHT_SQUARE.given(square=light[0].lower())
    for side in (Side.BLACK, Side.WHITE):
        if sum(piece.side is side for piece in pieces.values()) > MOST_PIECES:
            return wording.TOO_MANY.given(colour=COLOURS[side])
    return None if pieces else wording.EMPTY_BOARD


def numbered(number: int) -> Square:
    if number not in SQUARES:
        raise MalformedError(_NO_SQUARE.given(number=number))
    return SQUARES[number]


def _listed(side: Side, listing: str) -> Iterator[tuple[Square, Piece]]:
    for entry in filter(None, listing.split(",")):
        run = _RUN.fullmatch(entry)
        if not run or int(run[3] or run[2]) < int(run[2]):
            raise MalformedError(_NO_RUN.given(found=entry))
        for square in map(numbered, range(int(run[2]), int(run[3] or run[2]) + 1)):
            # Collections of problems leave the K off a piece that can only be a king.
            yield square, standing_on(square, Piece(side, run[1]))


class CheckersNotation(Notation):
    @cached_property
    def letters(self) -> Mapping[Piece, str]:
        men = {Piece(side, MAN): side.lower() for side in self.rules.sides}
        return men | {Piece(side, KING): side.value for side in self.rules.sides}

    def format_position(self, position: Position) -> str:
        def listing(side: Side) -> str:
            squares = sorted(position.squares_of(side), key=NUMBERS.__getitem__)
            return ",".join(f"{position.pieces[at].kind}{NUMBERS[at]}" for at in squares)

        return f"{position.turn}:W{listing(Side.WHITE)}:B{listing(Side.BLACK)}"

    def parse_position(self, text: str) -> Position:
        # A space between two numbers stands for a comma.
        spelt = "".join(re.sub(r"(?<=[0-9])\s+(?=[K0-9])", ",", text.upper()).split())
        if not (fields := _POSITION.fullmatch(spelt)):
            raise MalformedError(_WRONG_FIELDS)
        pieces: dict[Square, Piece] = {}
        for side, listing in (fields.group(2, 3), fields.group(4, 5)):
            for square, piece in _listed(Side(side), listing):
                if square in pieces:
                    raise MalformedError(_TWICE.given(number=NUMBERS[square]))
                pieces[square] = piece
        if fault := fault_of(pieces):
            raise MalformedError(fault)
        return Position(pieces, Side(fields[1]), rest=0)

    def resembles_position(self, text: str) -> bool:
        return bool(re.match(r"\s*[BW]\s*:", text, re.IGNORECASE))

    def format_move(self, position: Position, move: Move) -> str:
        return _joiner(move).join(str(NUMBERS[square]) for square in move.path)

    def display_move(self, position: Position, move: Move, language: Language) -> str:
        return _joiner(move).join(move.path).lower()


def _joiner(move: Move) -> str:
    """What stands between the squares: "-" in a step and "x" in a capture."""
    return "-" if move.path[1] in BOARD.neighbours[move.origin] else "x"

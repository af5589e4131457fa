"""The immutable values that a game is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from firmware_sim.core.board import Side, Square
from firmware_sim.core.texts import Text


class Piece(NamedTuple):
    side: Side | None
    """None for a piece that belongs to nobody."""
    kind: str = ""


Pieces: TypeAlias = Mapping[Square, Piece]
Path: TypeAlias = tuple[Square, ...]


@dataclass(frozen=True, slots=True)
class Position:
    """The pieces on the board, and the side to move."""

    pieces: Pieces
    turn: Side
    move_number: int = 1
    rest: Any = None
    """Any further state, such as the right to castle. Only its own game reads it."""

    def squares_of(self, side: Side) -> list[Square]:
        return [square for square, piece in self.pieces.items() if piece.side is side]


@dataclass(frozen=True, slots=True)
class Move:
    path: Path
    """Every square that the piece touches, from origin to target. A drop has one, a pass none."""
    choice: str = ""
    """A capital letter that tells apart moves with one path, as promotions are."""

    @property
    def origin(self) -> Square:
        return self.path[0]

    @property
    def target(self) -> Square:
        return self.path[-1]

    def __str__(self) -> str:
        return ("-".join(self.path) + (self.choice and f"={self.choice}")).lower() or "pass"


PASS = Move(())


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game has ended."""

    winner: Side | None
    """None for a draw."""
    reason: Text
    """A whole sentence, which may name the {winner} and the {loser}."""
    loser: Side | None = None
    squares: tuple[Square, ...] = ()
    """What to mark on the board, such as a winning line."""
    is_final: bool = True
    """False for a draw that ends play on the device, but that a record may play past."""


def without(pieces: Pieces, *squares: Square) -> dict[Square, Piece]:
    return {square: piece for square, piece in pieces.items() if square not in squares}

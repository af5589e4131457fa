"""What a board senses at one moment, and how that compares with a position."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from firmware_sim.core.board import Square
from firmware_sim.core.position import Piece, Pieces

SOMETHING = Piece(None)
"""All that a board which senses only presence can say of a piece."""


def could_be(seen: Piece, piece: Piece) -> bool:
    """What a board cannot tell of a piece, its side or its kind, is blank."""
    return seen.side in (None, piece.side) and seen.kind in ("", piece.kind)


def changes(before: Pieces, after: Pieces) -> set[Square]:
    return {square for square, _ in before.items() ^ after.items()}


@dataclass(frozen=True, slots=True)
class Picture:
    pieces: Pieces
    touched: Mapping[Square, float] = field(default_factory=dict)
    """When each square last changed, if it has since the board agreed with the device."""

    def differences(self, pieces: Pieces) -> set[Square]:
        shared = self.pieces.keys() & pieces.keys()
        unlike = {at for at in shared if not could_be(self.pieces[at], pieces[at])}
        return (self.pieces.keys() ^ pieces.keys()) | unlike

    def shows(self, pieces: Pieces) -> bool:
        return self.pieces.keys() == pieces.keys() and not self.differences(pieces)

    def touched_at(self, square: Square) -> float:
        return self.touched.get(square, -math.inf)

    def stirred_since(self, pieces: Pieces) -> set[Square]:
        """Where a hand has been at work: the squares that differ, and those touched meanwhile.

        Without colours, only the touch tells a capture from a piece that is still in the hand.
        """
        differing = self.differences(pieces)
        begun = min(map(self.touched_at, differing), default=math.inf)
        return differing | {square for square, time in self.touched.items() if time >= begun}

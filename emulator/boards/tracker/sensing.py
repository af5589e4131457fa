"""What a board senses: its scans debounced, and compared with a game's positions."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from firmware_sim.core.board import Square
from firmware_sim.core.position import Piece, Pieces

BOUNCE_TIME = 0.1
"""Seconds. A square that changes back sooner has not changed."""

UNIDENTIFIED = Piece(None)
"""A piece on a board that senses only presence."""


def could_be(seen: Piece, piece: Piece) -> bool:
    """Whether a sensed piece fits a real one. A side or kind that was not sensed fits any."""
    return seen.side in (None, piece.side) and seen.kind in ("", piece.kind)


def changes(before: Pieces, after: Pieces) -> set[Square]:
    """The squares on which two positions differ."""
    return {square for square, _ in before.items() ^ after.items()}


@dataclass(frozen=True, slots=True)
class SensedPosition:
    """The pieces that a board senses at one moment, and when each square last changed."""

    pieces: Pieces
    touched: Mapping[Square, float] = field(default_factory=dict)
    """Only the squares that have changed since the board last agreed with the device."""

    def differences(self, pieces: Pieces) -> set[Square]:
        """The squares on which the board cannot be showing these pieces."""
        shared = self.pieces.keys() & pieces.keys()
        unlike = {at for at in shared if not could_be(self.pieces[at], pieces[at])}
        return (self.pieces.keys() ^ pieces.keys()) | unlike

    def shows(self, pieces: Pieces) -> bool:
        return self.pieces.keys() == pieces.keys() and not self.differences(pieces)

    def touched_at(self, square: Square) -> float:
        return self.touched.get(square, -math.inf)

    def handled_since(self, pieces: Pieces) -> set[Square]:
        """The squares that differ from `pieces`, and those touched since the first one did.

        Without colours, only the touch tells a capture from a piece that is still in the hand.
        """
        differing = self.differences(pieces)
        begun = min(map(self.touched_at, differing), default=math.inf)
        return differing | {square for square, time in self.touched.items() if time >= begun}


class Debouncer:
    """Turns a stream of scans into pieces that hold still.

    Each square is debounced (https://en.wikipedia.org/wiki/Switch#Contact_bounce) on its own, so
    one that flickers does not hold up the others.
    """

    def __init__(self) -> None:
        self.pieces: Pieces = {}
        self.touched: dict[Square, float] = {}
        """When each square last changed. The tracker removes the changes that it has explained."""
        self.changed_at: float | None = None
        self._scan: Pieces | None = None
        self._deviating_since: dict[Square, float] = {}

    @property
    def is_live(self) -> bool:
        """Whether a scan has come since the board was last lost."""
        return self._scan is not None

    def scan(self, scan: Pieces, now: float) -> None:
        if self.changed_at is None:
            self.pieces, self.changed_at = scan, now
        if scan != self._scan:
            deviating = changes(self.pieces, scan)
            self._deviating_since = {at: self._deviating_since.get(at, now) for at in deviating}
        self._scan = scan

    def lose(self) -> None:
        """Note that the board is gone. What has changed by its next scan will count as touched."""
        self._scan = None
        self._deviating_since = {}

    def advance(self, now: float, bounce_time: float = BOUNCE_TIME) -> None:
        """Take in the changes that have lasted."""
        lasting = [at for at, since in self._deviating_since.items() if now - since >= bounce_time]
        if lasting and self._scan is not None:
            self.touched |= {square: self._deviating_since.pop(square) for square in lasting}
            self.changed_at = max(self.touched.values())
            self.pieces = {
                **{at: piece for at, piece in self.pieces.items() if at not in lasting},
                **{at: piece for at, piece in self._scan.items() if at in lasting},
            }

    def seconds_still(self, now: float) -> float:
        """For how long the pieces are known to have stood still."""
        is_still = self.is_live and not self._deviating_since
        return now - self.changed_at if is_still and self.changed_at is not None else 0

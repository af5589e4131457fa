"""Turns the RFID tags that a Certabo board reads into pieces, calibrating on the start position."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from emulator.boards.drivers.driver import RfidTag
from emulator.boards.squares import half_turn
from emulator.boards.tracker.orientation import Orientation
from emulator.boards.tracker.sensing import could_be
from emulator.device.device import Device
from emulator.device.view import View
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import Piece, Pieces
from firmware_sim.core.rules import ChessSet

Tags: TypeAlias = Mapping[Square, RfidTag]

_SCANS_TO_CALIBRATE = 5
_SPARE_QUEENS = {"D3": Piece(Side.WHITE, "Q"), "D6": Piece(Side.BLACK, "Q")}
_NAMES = {
    f"{side}{kind}": Piece(side, kind)
    for side in (Side.WHITE, Side.BLACK)
    for kind in ("", *"KQRBNP")
}


class TagReader:
    """Filters the scans' noise, and keeps in the device's memory which piece each tag is.

    Empty squares often read as tags and a piece can drop out, but never twice in a row.
    """

    def __init__(self, device: Device, orientation: Orientation) -> None:
        self._device = device
        self._orientation = orientation
        self._scans: deque[Tags] = deque(maxlen=_SCANS_TO_CALIBRATE)
        self._pieces: Pieces | None = None
        kept = device.preferences.board_tags
        self._known = {tag: _NAMES[name] for tag, name in kept.items() if name in _NAMES}
        self._references: tuple[Pieces, list[Pieces]] = {}, []

    def forget_scans(self) -> None:
        self._scans.clear()
        self._pieces = None

    @property
    def needs_start_position(self) -> bool:
        return len(self._scans) == _SCANS_TO_CALIBRATE and not self._known

    def add(self, tags: Tags) -> None:
        self._scans.append(tags)

    def read(self) -> Pieces | None:
        """The pieces, once they can be told. A square changes when two scans in a row agree."""
        if not self._known or len(self._scans) < 2:
            return None
        before, now = self._recognised(self._scans[-2]), self._recognised(self._scans[-1])
        held = before | now if self._pieces is None else self._pieces
        still_there = {at: piece for at, piece in held.items() if at in before or at in now}
        self._pieces = still_there | dict(before.items() & now.items())
        return self._pieces

    def calibrate(self) -> bool:
        """Learn the tags of a start position that stands on the board. True if any was new."""
        view = self._device.view
        if len(self._scans) < _SCANS_TO_CALIBRATE or view.rules.chess_set is None:
            return False
        if self._references[0] != view.start_pieces:
            self._references = view.start_pieces, list(_reference_positions(view))
        for reference in self._references[1]:
            if (learnt := self._new_tags(reference)) and not learnt.items() <= self._known.items():
                self._known |= learnt
                self._pieces = None
                names = {tag: f"{side}{kind}" for tag, (side, kind) in self._known.items()}
                self._device.preferences = replace(self._device.preferences, board_tags=names)
                return True
        return False

    def _recognised(self, tags: Tags) -> dict[Square, Piece]:
        return {square: self._known[tag] for square, tag in tags.items() if tag in self._known}

    def _steady(self) -> Tags:
        """The tags that most scans agree on, two of them in a row."""
        votes = Counter(reading for scan in self._scans for reading in scan.items())
        twice = (
            reading
            for one, next_ in pairwise(self._scans)
            for reading in one.items() & next_.items()
        )
        return dict(reading for reading in twice if 2 * votes[reading] > len(self._scans))

    def _new_tags(self, reference: Pieces) -> dict[RfidTag, Piece]:
        """The tags to learn if the board shows this position, either way round; else none."""
        own_way = self._orientation.contents(reference)
        ways = [own_way] if self._orientation.is_fixed else [own_way, half_turn(own_way)]
        ways = [way for way in ways if way.keys() <= self._scans[-1].keys()]
        if not ways:
            return {}
        tags, known = self._steady(), self._known
        seen = self._recognised(tags)
        way = max(
            ways, key=lambda way: sum(way[at].side is seen[at].side for at in way.keys() & seen)
        )
        learnt = {tags[square]: piece for square, piece in way.items() if square in tags}
        strays = tags.keys() - way.keys()
        if len(learnt) < len(way) or strays & seen.keys() or 4 * len(strays) >= len(way):
            return {}
        is_new = any(
            tag not in known or (it.kind and not known[tag].kind) for tag, it in learnt.items()
        )
        # The colours are swapped if they were learnt on a board that lay turned unannounced.
        is_swapped = all(seen[at].side is not way[at].side for at in seen)
        has_both_spares = _SPARE_QUEENS.items() <= reference.items()
        if not (is_new or has_both_spares or (is_swapped and self._orientation.is_fixed)):
            return {}
        return {
            tag: it
            for tag, it in learnt.items()
            if tag not in known or not could_be(it, known[tag])
        }


def _reference_positions(view: View) -> Iterator[Pieces]:
    """The positions that calibration accepts."""
    rules, start = view.rules, view.start_pieces
    if rules.chess_set is ChessSet.BY_KIND:
        yield {**start, **_SPARE_QUEENS}
        yield from ({**start, square: queen} for square, queen in _SPARE_QUEENS.items())
        yield start
        return
    # A piece that is not there at the start is learnt as it is put on.
    opening = rules.start()
    drops = (
        rules.play(opening, move).pieces
        for move in rules.legal_moves(opening)
        if len(move.path) == 1
    )
    for pieces in (start, *drops):
        yield {square: Piece(piece.side) for square, piece in pieces.items()}

"""The plain engine of Four in a row, which plays levels 1 to 5."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Self

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.four_in_a_row.engine.levels import PLAIN_LEVELS
from firmware_sim.games.four_in_a_row.engine.weights import (
    DISC_IN_OPEN_LINE,
    THREAT,
    THREAT_THAT_COMES_DUE,
)
from firmware_sim.search.interface import WIN_SCORE
from firmware_sim.search.levels import Level, random_below
from firmware_sim.search.plain import PlainEngine

_EASE_OF_SEEING = {(0, 1): 4, (1, 0): 2, (1, 1): 1, (1, -1): 1}
"""By a line's direction: a miss is so many times rarer than on a diagonal."""
_CENTRE_FIRST = "DCEBFAG"
_STRIDE = 8
"""A set of squares is a bitboard with so many bits for each file, from the bottom up."""
_ODD_ROWS = int("01010101" * 7, 2)


class FourPlain(PlainEngine):
    levels = PLAIN_LEVELS

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        points = rules.board.points
        self._bits = {at: 1 << _STRIDE * file + rank for at, (file, rank) in points.items()}
        self._columns = [[at for at in reversed(points) if at[0] == file] for file in _CENTRE_FIRST]
        self._lines = {
            sum(1 << _STRIDE * (file + n * right) + rank + n * up for n in range(4)): (right, up)
            for right, up in _EASE_OF_SEEING
            for file, rank in points.values()
            if (file + 3 * right, rank + 3 * up) in points.values()
        }
        self._seen_lines = frozenset(self._lines)

    def evaluate(self, position: Position) -> int:
        own, rival = self._discs(position)
        threats, own_count = self._prospects(own, rival)
        dangers, rival_count = self._prospects(rival, own)
        if threats and any(threats & self._bits[at.target] for at in self.ordered_moves(position)):
            return WIN_SCORE - 1
        own_rows = ~_ODD_ROWS if len(position.pieces) % 2 else _ODD_ROWS
        threats_on_own_rows, dangers_on_theirs = threats & own_rows, dangers & ~own_rows
        comes_due = _is_any_lower(threats_on_own_rows, dangers_on_theirs)
        rivals_comes_due = _is_any_lower(dangers_on_theirs, threats_on_own_rows)
        return (
            DISC_IN_OPEN_LINE * (own_count - rival_count)
            + THREAT * (threats.bit_count() - dangers.bit_count())
            + THREAT_THAT_COMES_DUE * (comes_due - rivals_comes_due)
        )

    def exact_score(self, position: Position) -> int | None:
        _, rival = self._discs(position)
        if any(rival & line == line for line in self._seen_lines):
            return -WIN_SCORE
        return 0 if len(position.pieces) == len(self._bits) else None

    def ordered_moves(self, position: Position) -> list[Move]:
        """Also after a line that the level has overlooked, where the rules would give none."""
        free = ([at for at in column if at not in position.pieces] for column in self._columns)
        return [Move((squares[0],)) for squares in free if squares]

    def handicapped(self, position: Position, level: Level, chance: Random) -> Self:
        """For this move, the level may overlook all the lines of a direction."""
        sees = {
            way: random_below(100 * ease, chance) >= level.miss_percent
            for way, ease in _EASE_OF_SEEING.items()
        }
        engine = copy(self)
        engine._seen_lines = frozenset(line for line, way in self._lines.items() if sees[way])
        return engine

    def root_biases(
        self, history: Sequence[Position], moves: Sequence[Move], level: Level, seed: int
    ) -> dict[Move, int]:
        """Against two threats all moves lose alike, but anyone would block one and hope."""
        own, rival = self._discs(history[-1])
        for discs, others in ((own, rival), (rival, own)):
            threats, _ = self._prospects(discs, others)
            if urgent := [move for move in moves if threats & self._bits[move.target]]:
                return super().root_biases(history, urgent, level, seed)
        return super().root_biases(history, moves, level, seed)

    def _discs(self, position: Position) -> tuple[int, int]:
        """The mover's and its rival's."""
        discs = dict.fromkeys((Side.WHITE, Side.BLACK, None), 0)
        for square, disc in position.pieces.items():
            discs[disc.side] |= self._bits[square]
        return discs.pop(position.turn), sum(discs.values())

    def _prospects(self, discs: int, others: int) -> tuple[int, int]:
        """A side's threats, and its discs as often as each lies in a line that is still open."""
        threats = count = 0
        for line in self._lines:
            if not line & others:
                count += (held := (line & discs).bit_count())
                if held == 3 and line in self._seen_lines:
                    threats |= line & ~discs
        return threats, count


def _is_any_lower(squares: int, others: int) -> bool:
    """Whether one of the squares has none of the others below it in its file."""
    for shift in range(0, squares.bit_length(), _STRIDE):
        own, rival = squares >> shift & 255, others >> shift & 255 | 256
        if own and own & -own < rival & -rival:
            return True
    return False


def create(rules: Rules) -> PlainEngine:
    return FourPlain(rules)

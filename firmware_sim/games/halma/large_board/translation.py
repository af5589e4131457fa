"""Between the rules' positions and moves, and the engine's numbers."""

from collections.abc import Iterable

from firmware_sim.core.board import Side
from firmware_sim.core.checking import move_between
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.games.halma.large_board.field import Field, recount
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK, cell_at
from firmware_sim.games.halma.rules import Halma


class Translator:
    def __init__(self, rules: Halma) -> None:
        self._rules = rules
        self._cells = {square: cell_at(point) for square, point in rules.board.points.items()}
        self._squares = {cell: square for square, cell in self._cells.items()}

    def cells_of(self, position: Position, side: Side) -> frozenset[int]:
        return frozenset(self._cells[square] for square in position.squares_of(side))

    def set_up(self, field: Field, position: Position) -> None:
        for number, side in enumerate(self._rules.sides):
            # Sorted, so that it makes no difference how the position was reached.
            field.stones[number, : field.course.stones_each] = sorted(self.cells_of(position, side))
        recount(field)

    def number(self, move: Move) -> int:
        return self._cells[move.origin] << CELL_BITS | self._cells[move.target]

    def spell_out(self, position: Position, line: Iterable[int]) -> tuple[Move, ...]:
        """The line's moves with their paths, for as long as they come in turn order."""
        spelt = []
        for move in line:
            origin, target = self._squares[move >> CELL_BITS], self._squares[move & CELL_MASK]
            if position.pieces[origin].side is not position.turn:
                break
            spelt.append(move_between(self._rules, position, origin, target))
            position = self._rules.play(position, spelt[-1])
        return tuple(spelt) or (PASS,)

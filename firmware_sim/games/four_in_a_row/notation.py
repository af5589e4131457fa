"""Moves are their landing squares. Column numbers are read too, as solvers write them."""

from dataclasses import replace

from firmware_sim.core import refusals
from firmware_sim.core.board import Side, square_at
from firmware_sim.core.checking import Finished, Referee
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Move, Position
from firmware_sim.core.texts import Text
from firmware_sim.games.four_in_a_row import wording as words

_OTHER_NAMES = ("connect4", "connectfour", "fourinarow", "viergewinnt")


def _drop(rules: Referee, position: Position, digit: str) -> Move:
    file = int(digit) - 1
    if file not in range(rules.board.files):
        raise IllegalMoveError(words.NO_SUCH_COLUMN.given(digit=digit))
    if rules.outcome(position):
        raise IllegalMoveError(refusals.GAME_OVER)
    if isinstance(verdict := rules.press(position, (), square_at((file, 0))), Finished):
        return verdict.move
    raise IllegalMoveError(words.COLUMN_FULL.given(file=digit))


class ColumnNotation(Notation):
    rules: Referee

    def parse_position(self, text: str) -> Position:
        digits = "".join(text.split())
        if not digits.isdecimal():
            return super().parse_position(text)
        position = self.rules.start()
        for number, digit in enumerate(digits, 1):
            try:
                position = self.rules.play(position, _drop(self.rules, position, digit))
            except IllegalMoveError as error:
                fault = words.WRONG_DISC.given(number=number, cause=error.cause)
                raise MalformedError(fault) from None
        return position

    def fault_in(self, position: Position) -> Text | None:
        """Why the position is impossible. Any numbers of discs will do, to allow a handicap."""
        rules = self.rules
        for square in position.pieces:
            file, rank = rules.board.points[square]
            if rank and square_at((file, rank - 1)) not in position.pieces:
                return words.IN_THE_AIR.given(square=square.lower())
        both_won = all(self._has_four(position, side) for side in rules.sides)
        return words.BOTH_HAVE_FOUR if both_won else None

    def _has_four(self, position: Position, side: Side) -> bool:
        own = {square: position.pieces[square] for square in position.squares_of(side)}
        return self.rules.outcome(replace(position, pieces=own)) is not None


class ColumnDialect(Dialect):
    move_pattern = "[a-z][0-9]|[0-9]"
    pass_pattern = "(?!)"
    runs_together = True

    def answers_to(self, tag: str, value: str) -> bool:
        is_usual_board = self.rules.board.ranks == 6
        name = "".join(filter(str.isalnum, value.lower()))
        return super().answers_to(tag, value) or (is_usual_board and name in _OTHER_NAMES)

    def parse_move(self, position: Position, word: str) -> Move:
        if word.isdecimal():
            return _drop(self.rules, position, word)
        square = self.rules.notation.parse_square(word)
        move = _drop(self.rules, position, str(self.rules.board.points[square][0] + 1))
        if move.target != square:
            raise IllegalMoveError(words.LANDS_ELSEWHERE.given(square=move.target.lower()))
        return move

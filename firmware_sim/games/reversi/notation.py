"""Reversi's positions as solvers write them, and its games as transcripts."""

import re

from firmware_sim.core.board import Side
from firmware_sim.core.dialect import SQUARE, Dialect
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.notation import Notation
from firmware_sim.core.position import Outcome, Piece, Position
from firmware_sim.games.reversi import wording as words

_SIDES = {"X": Side.BLACK, "*": Side.BLACK, "B": Side.BLACK, "O": Side.WHITE, "W": Side.WHITE}
_EMPTY = "-._"
_SOLVERS_MARKS = re.compile("[-._XO*]{40}")
_DASHES = str.maketrans("–−", "--")
_FIRST_DISCS = 4


def _marks(text: str) -> str:
    """The marks of a diagram, without the solutions that problem files give after ; or %."""
    return "".join(re.split("[;%]", text, maxsplit=1)[0].split()).upper().translate(_DASHES)


class Diagrams(Notation):
    """Also reads a mark for each square from a1 to h8, and one for the side to move."""

    def parse_position(self, text: str) -> Position:
        marks = _marks(text)
        if "/" in marks or len(marks) < len(self.rules.board.points) // 2:
            return super().parse_position(text)
        squares = [square for row in reversed(self.rules.board.rows) for square in row]
        marks = marks.replace("BLACK", "X").replace("WHITE", "O")
        if stray := next((mark for mark in marks if mark not in (*_SIDES, *_EMPTY)), None):
            raise MalformedError(words.NO_SUCH_MARK.given(mark=stray))
        if len(marks) != len(squares) + 1:
            raise MalformedError(words.WRONG_MARK_COUNT.given(found=len(marks)))
        if marks[-1] in _EMPTY:
            raise MalformedError(words.NOBODY_TO_MOVE)
        marked = zip(squares, marks, strict=False)
        pieces = {square: Piece(_SIDES[mark]) for square, mark in marked if mark in _SIDES}
        return Position(pieces, _SIDES[marks[-1]], 1 + max(0, len(pieces) - _FIRST_DISCS) // 2)

    def resembles_position(self, text: str) -> bool:
        return bool(_SOLVERS_MARKS.search(_marks(text)))


class Transcripts(Dialect):
    move_pattern = SQUARE
    pass_pattern = "pass|pa|ps|--|0000"
    result_pattern = "[0-9]{1,2}-[0-9]{1,2}"
    runs_together = True
    writes_passes = False

    def answers_to(self, tag: str, value: str) -> bool:
        return tag == "Variant" and value.lower() in ("reversi", "othello")

    def format_result(self, position: Position, outcome: Outcome) -> str:
        """Each side's discs, unless the game was given up before they decided it."""
        if not self.rules.outcome(position):
            return super().format_result(position, outcome)
        return "-".join(str(len(position.squares_of(side))) for side in self.rules.sides)

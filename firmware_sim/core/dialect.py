"""What a game tells the one reader and writer of records about its own notation.

The reader sees to tags, move numbers, comments, variations, titles and typography. By the time a
pattern or `parse_move` meets the text, every dash is "-", "×" is "x" and every blank is " ".
Patterns ignore case, and must have no capturing groups.
"""

import re
from collections.abc import Mapping, Sequence

from firmware_sim.core.checking import Referee, checked_move
from firmware_sim.core.position import Move, Outcome, Position
from firmware_sim.core.texts import Text

GAP = " {0,9}"
DASH = "(?:--?>?|>)"
SQUARE = "[a-z][0-9]{1,2}"
ROUTE = rf"{SQUARE}(?:(?:(?:{DASH}|[x:]|=>)?{SQUARE})++|(?:{GAP}{DASH}{GAP}{SQUARE})++)"
"""Two squares or more."""

WIN, LOSS, DRAW, NO_RESULT = "1-0", "0-1", "1/2-1/2", "*"


class Dialect:
    """A game's notation in records. By default moves are their squares, under a `Variant` tag."""

    move_pattern = f"{ROUTE}|{SQUARE}"
    """One move. It may be generous, as `parse_move` has the last word."""
    pass_pattern = "pass|0000"
    """A forced pass, which may always be left out, or a null move where the rules allow one."""
    result_pattern = "(?!)"
    """Results other than PGN's: two figures, of which the first side's comes first."""
    runs_together = False
    """Whether one word may hold many moves and passes, as `f5d6c3` and `4453` do."""
    writes_passes = True
    closes_with_result = True
    """Whether the moves end with the result, or always with "*"."""

    required_tags: Mapping[str, str] = {}
    """Written first and in this order, with these values where the game has none."""
    set_up_tags: Mapping[str, str] = {}
    """Written before a `FEN` tag."""

    def __init__(self, rules: Referee) -> None:
        self.rules = rules

    @property
    def naming_tags(self) -> Mapping[str, str]:
        """`Variant` or `GameType`, as written. A game with neither owns plain PGN."""
        return {"Variant": self.rules.name}

    def answers_to(self, tag: str, value: str) -> bool:
        """Whether this `Variant` or `GameType` means the game. Its own name always does.

        For a related game that is not played here, it may raise a MalformedError that says so.
        """
        return self.naming_tags.get(tag) == value

    def doubt_if_unnamed(self, words: Sequence[str]) -> Text | None:
        """Why these legal moves are not enough to tell that a record is of this game."""
        return None

    def respelt(self, words: Sequence[str]) -> Sequence[str]:
        """All the moves of a record, for a notation in which one tells how to read another."""
        return words

    def parse_move(self, position: Position, word: str) -> Move:
        """The legal move for a match of `move_pattern`, or an InputError that says why not."""
        squares = re.findall(SQUARE, word.lower().replace("x", "-"))
        return checked_move(self.rules, position, squares)

    def format_move(self, position: Position, move: Move) -> str:
        """The move as a record has it."""
        return self.rules.notation.format_move(position, move)

    def format_result(self, position: Position, outcome: Outcome) -> str:
        """For a game of two sides that has ended in this position."""
        if outcome.winner is None:
            return DRAW
        return WIN if outcome.winner is self.rules.sides[0] else LOSS

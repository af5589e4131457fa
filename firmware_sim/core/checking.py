"""Checks moves against the rules: the verdict on a press, and a whole move from outside."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from firmware_sim.core import refusals
from firmware_sim.core.board import Square
from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.notation import Notation, Playable
from firmware_sim.core.position import PASS, Move, Path, Position
from firmware_sim.core.texts import Text

_MAY_NOT_PASS = Text("only a side with no legal move may pass")
_TOO_SHORT = Text("the move cannot end on {square}")
_TOO_LONG = Text("the move cannot go on from {square}")
_NOT_A_MOVE = Text("the move does not leave {square}")
_NO_SUCH_CHOICE = Text("it could only be {moves}")


@dataclass(frozen=True, slots=True)
class Unfinished:
    """The press is accepted, and `path` is the move so far. It is empty after a cancellation."""

    path: Path


@dataclass(frozen=True, slots=True)
class Finished:
    """The press completes a move."""

    move: Move
    chain_ran_out: bool = False
    """No further jump is possible, so a closing press is not needed, but is forgiven."""


@dataclass(frozen=True, slots=True)
class Choose:
    """The path is complete. The player still has to pick one of its moves, or to confirm it."""

    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Refused:
    """The press buzzes."""

    reason: Text
    path: Path = ()
    """What is left of the move so far."""


Verdict: TypeAlias = Unfinished | Finished | Choose | Refused
"""What a press on a square means."""


class Referee(Playable, Protocol):
    """The part of `Rules` that judges moves, which is all that this module and dialects need."""

    @property
    def notation(self) -> Notation: ...

    def press(self, position: Position, path: Path, square: Square) -> Verdict: ...

    def completions(self, position: Position, path: Path) -> Iterator[Move]: ...

    def obstacle(self, position: Position, path: Path, square: Square) -> Text: ...


def checked_move(
    rules: Referee, position: Position, squares: Sequence[Square], choice: str = ""
) -> Move:
    """The legal move through these squares, or an IllegalMoveError that says why there is none.

    Two squares may be the ends of a chain of jumps, and no squares are a forced pass.
    """
    path = rules.notation.parse_path(position, squares)
    if (outcome := rules.outcome(position)) and outcome.is_final:
        raise IllegalMoveError(refusals.GAME_OVER)
    if not path:
        if any(rules.legal_moves(position)):
            raise IllegalMoveError(_MAY_NOT_PASS)
        return PASS
    moves = _pressed(rules, position, path)
    if isinstance(moves, Text):
        is_lifted = rules.press(position, (), path[0]) == Unfinished(path[:1])
        are_ends = len(path) == 2 and is_lifted
        fault, moves = moves, tuple(_between(rules, position, *path)) if are_ends else ()
        if not moves:
            raise IllegalMoveError(fault)
    fitting = [move for move in moves if move.choice == choice.upper()]
    if len(fitting) == 1:
        return fitting[0]
    listed = ", ".join(rules.notation.format_move(position, move) for move in moves)
    raise IllegalMoveError((_NO_SUCH_CHOICE if choice else refusals.AMBIGUOUS).given(moves=listed))


def stored_move(rules: Referee, position: Position, text: str) -> Move:
    """The legal move whose `str` this is."""
    path, _, choice = text.partition("=")
    return checked_move(rules, position, path.split("-"), choice)


def move_between(rules: Referee, position: Position, origin: Square, target: Square) -> Move:
    """The first move between two squares that are known to have one."""
    return next(_between(rules, position, origin, target))


def _between(rules: Referee, position: Position, origin: Square, target: Square) -> Iterator[Move]:
    return (move for move in rules.completions(position, (origin,)) if move.target == target)


def _pressed(rules: Referee, position: Position, path: Path) -> tuple[Move, ...] | Text:
    """Enter the move as a player would, with a closing press if it needs one."""
    so_far: Path = ()
    for index, square in enumerate((*path, path[-1])):
        if so_far != path[:index]:  # A square was named twice, which puts the piece back.
            return _NOT_A_MOVE.given(square=path[0].lower())
        match rules.press(position, so_far, square):
            case Finished(move):
                moves: tuple[Move, ...] = (move,)
            case Choose(choices):
                moves = choices
            case Refused(reason):
                return reason.given(square=square.lower())
            case Unfinished(so_far):
                continue
        if index < len(path) - 1:
            return _TOO_LONG.given(square=square.lower())
        if moves[0].path[-len(path) :] == path:
            return moves
        break
    return _TOO_SHORT.given(square=path[-1].lower())

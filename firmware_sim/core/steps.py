"""What hands have to do to get from one position to another."""

from dataclasses import dataclass
from enum import Enum, auto

from firmware_sim.core.board import Square
from firmware_sim.core.position import Path, Piece, Pieces, without


class StepAction(Enum):
    LIFT = auto()
    LAND = auto()
    """Touch a square with the piece that is being moved."""
    REMOVE = auto()
    PUT = auto()


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that a hand does on one square."""

    action: StepAction
    square: Square
    piece: Piece
    picture: Pieces
    """The board once this step is done. A lifted piece is still shown on its square."""


def steps(before: Pieces, after: Pieces, path: Path) -> tuple[Step, ...]:
    """The steps along the path, then one for each square that still differs, removals first.

    A take-back is `steps(after, before, reversed path)`.
    """
    done = _along(before, after, path)
    now = done[-1].picture if done else before
    gone = sorted(now.keys() - after.keys())
    new = sorted(square for square, piece in after.items() if now.get(square) != piece)
    if len(gone) == len(new) == 1 and now[gone[0]] == after[new[0]]:  # A second piece moves.
        return (*done, *_along(now, after, (*gone, *new)))
    for square in (*gone, *new):
        done.append(_change(now, after, square))
        now = done[-1].picture
    return tuple(done)


def half_moved(pieces: Pieces, path: Path) -> Pieces:
    """The board while a piece has got this far, and nothing else has happened yet."""
    if len(path) < 2:
        return pieces
    return {**without(pieces, path[0]), path[-1]: pieces[path[0]]}


def _along(before: Pieces, after: Pieces, path: Path) -> list[Step]:
    if len(path) < 2:
        return [_change(before, after, square) for square in path]
    piece, arrived = before[path[0]], after[path[-1]]
    hops = (path[:end] for end in range(2, len(path)))
    return [
        Step(StepAction.LIFT, path[0], piece, before),
        *(Step(StepAction.LAND, hop[-1], piece, half_moved(before, hop)) for hop in hops),
        Step(StepAction.LAND, path[-1], arrived, {**without(before, path[0]), path[-1]: arrived}),
    ]


def _change(now: Pieces, after: Pieces, square: Square) -> Step:
    if square in after:
        return Step(StepAction.PUT, square, after[square], {**now, square: after[square]})
    return Step(StepAction.REMOVE, square, now[square], without(now, square))

"""Position strings, and moves given as lists of squares."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.position import PASS, Move, Path, Position, Stones
from firmware_sim.core.refusals import Refusal
from firmware_sim.core.rules import Finished, Refused, Rules

_RUN_OR_STONE = re.compile(r"([1-9][0-9]?)|(.)")
_MOVE_NUMBER = re.compile(r"[1-9][0-9]{0,8}")


def format_stones(board: Board, stones: Stones) -> str:
    return "/".join(
        "".join(
            str(len(list(run))) if side is None else side * len(list(run))
            for side, run in groupby(map(stones.get, row))
        )
        for row in board.rows
    )


def format_position(rules: Rules, position: Position) -> str:
    stones = format_stones(rules.board, position.stones)
    return f"{stones} {position.turn.lower()} {position.move_number}"


def parse_stones(rules: Rules, text: str) -> Stones:
    """The first field of a position string, with any number of stones."""
    ranks = text.upper().split("/")
    if len(ranks) != len(rules.board.rows):
        raise MalformedError(
            f"the position has {len(ranks)} ranks, but {rules.name} has {len(rules.board.rows)}"
        )
    stones: dict[Square, Side] = {}
    for row, rank in zip(rules.board.rows, ranks, strict=True):
        contents: list[Side | None] = []
        for run, letter in _RUN_OR_STONE.findall(rank):
            contents += [None] * int(run) if run else [parse_side(rules, letter)]
        if len(contents) != len(row):
            raise MalformedError(
                f"rank {row[0][1:]} of the position has {len(contents)} squares, "
                f"but in {rules.name} it has {len(row)}"
            )
        stones |= {square: side for square, side in zip(row, contents, strict=True) if side}
    return stones


def parse_side(rules: Rules, letter: str) -> Side:
    if letter.upper() not in rules.sides:
        sides = ", ".join(rules.sides)
        raise MalformedError(f"{letter!r} is not a side in {rules.name}, which has {sides}")
    return Side(letter.upper())


def parse_position(rules: Rules, text: str) -> Position:
    fields = text.split()
    if len(fields) != 3:
        raise MalformedError(
            "a position has three fields (stones, side to move, move number), "
            f"as in {format_position(rules, rules.start())!r}"
        )
    stones = parse_stones(rules, fields[0])
    counts = Counter(stones.values())
    for side, home in rules.homes.items():
        if counts[side] != len(home):
            raise MalformedError(
                f"the position has {counts[side]} {side.name.lower()} stones, "
                f"but {rules.name} needs {len(home)}"
            )
    if not _MOVE_NUMBER.fullmatch(fields[2]):
        raise MalformedError(f"the move number must be from 1 to 999999999, not {fields[2]!r}")
    return Position(stones, parse_side(rules, fields[1]), int(fields[2]))


def parse_square(rules: Rules, name: str) -> Square:
    if name.upper() not in rules.board:
        raise MalformedError(f"{name.upper()} is not a square on the board of {rules.name}")
    return name.upper()


def checked_move(rules: Rules, position: Position, squares: Sequence[Square]) -> Move:
    """The legal move through these squares. Two may be a chain's ends, and none are a pass."""
    path = tuple(parse_square(rules, square) for square in squares)
    if rules.outcome(position):
        raise IllegalMoveError(Refusal.GAME_OVER.value)
    if not path:
        if any(rules.legal_moves(position)):
            raise IllegalMoveError("only a side with no legal move may pass")
        return PASS
    if len(path) == 1:
        raise IllegalMoveError("a move needs at least two squares")
    for index, square in enumerate(path):
        if square in path[:index]:
            raise IllegalMoveError(Refusal.VISITED.value.format(square=square.lower()))
    return _pressed(rules, position, path)


def move_between(rules: Rules, position: Position, origin: Square, target: Square) -> Move:
    """The move, by a shortest path, between two squares that are known to have one."""
    return next(move for move in rules.completions(position, (origin,)) if move.target == target)


def _pressed(rules: Rules, position: Position, path: Path) -> Move:
    """Enter the move as a player would, with a closing press if it needs one."""
    for index, square in enumerate((*path, path[-1])):
        match rules.press(position, path[:index], square):
            case Finished(move) if move.path == path:
                return move
            case Finished():
                raise IllegalMoveError(f"the move cannot go on from {square.lower()}")
            case Refused(Refusal.HOP_SKIPPED) if len(path) == 2:
                return move_between(rules, position, path[0], square)
            case Refused(reason):
                raise IllegalMoveError(reason.value.format(square=square.lower()))
    raise AssertionError("a closing press is either accepted or refused")

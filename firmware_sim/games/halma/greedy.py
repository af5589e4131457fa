"""The plainest opponent to measure the engines against."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

from firmware_sim.core.board import Board, Square
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules


def greedy_move(rules: Rules, history: Sequence[Position], seed: int) -> Move:
    """The move that brings a stone furthest towards the tip of its goal."""
    position = history[-1]
    home = frozenset(at for at, side in rules.look.homes.items() if side is position.turn)
    far = distance_to_tip(rules.board, home)
    moves = sorted(rules.legal_moves(position), key=lambda move: move.path)
    Random(seed).shuffle(moves)
    return max(moves, key=lambda move: far[move.origin] - far[move.target])


@cache
def distance_to_tip(board: Board, home: frozenset[Square]) -> dict[Square, float]:
    """How far each square is from the tip of the goal, so that the goal's own are nearest."""
    goal = {board.opposite(square) for square in home}
    tip = max(goal, key=lambda square: math.hypot(*board.offset(square)))

    def from_tip(square: Square) -> float:
        right, down = (a - b for a, b in zip(board.offset(square), board.offset(tip), strict=True))
        if board.is_hexagonal:
            return math.hypot(right, down * math.sqrt(3) / 2)
        return abs(right) + abs(down) - (square in goal) / 2

    return {square: from_tip(square) for square in board.points}

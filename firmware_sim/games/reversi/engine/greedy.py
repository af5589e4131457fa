"""The plainest opponent to measure the levels against."""

from collections.abc import Sequence
from random import Random

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules

_CORNERS = ("A1", "A8", "H1", "H8")


def greedy_move(rules: Rules, history: Sequence[Position], seed: int) -> Move:
    """As children play: a corner if there is one, else whatever turns the most discs."""
    position = history[-1]

    def appeal(move: Move) -> tuple[bool, int]:
        return move.target in _CORNERS, len(rules.play(position, move).squares_of(position.turn))

    moves = sorted(rules.legal_moves(position), key=str)
    Random(seed).shuffle(moves)
    return max(moves, key=appeal)

"""Reading the engine's scores."""

import math

from firmware_sim.search.interface import DECISIVE, WIN_SCORE


def is_decisive(score: int) -> bool:
    return abs(score) > DECISIVE


def moves_to_the_end(score: int, sides: int) -> int | None:
    """The mover's own moves to a foreseen win, negative for a loss; None if neither is in sight."""
    if not is_decisive(score):
        return None
    moves = math.ceil((WIN_SCORE - abs(score)) / sides)
    return moves if score > 0 else -moves

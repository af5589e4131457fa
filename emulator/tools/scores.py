"""Reading the engine's scores."""

from firmware_sim.engine.interface import WIN_SCORE

_LONGEST_FORESEEN_PLIES = 1_000


def moves_to_the_end(score: int, sides: int) -> int | None:
    """The mover's own moves to a foreseen win, negative for a loss; None if neither is in sight."""
    plies = WIN_SCORE - abs(score)
    if plies > _LONGEST_FORESEEN_PLIES:
        return None
    moves = -(-plies // sides)
    return moves if score > 0 else -moves

"""What the evaluation charges a side, in hundredths of a move."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """Lengths are in half steps: along the line from home to goal, or across it."""

    outside: int
    """For each stone that is not in the goal."""
    along: int
    """For ten half steps of a stone's way to the goal's far corner."""
    along_squared: int
    """For a thousand of that length squared, so that rear stones go first."""
    across: int
    """For ten half steps off the middle line."""
    across_squared: int
    """For a hundred of that length squared."""
    shallow: int
    """For ten half steps between a stone in the goal and the far corner."""
    trespass: int
    """For each stone in a rival's goal, and again for each step that it needs to leave."""
    last_stone: int
    """For ten half steps of the rearmost stone's way."""
    misfit: int
    """For each stone that must still change its parity class, which no jump does."""


SQUARE_WEIGHTS = Weights(5, 113, 310, 32, 180, 55, 10, 340, 10)
STAR_WEIGHTS = Weights(5, 108, 240, 26, 190, 70, 12, 240, 3)

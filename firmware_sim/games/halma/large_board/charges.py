"""What goes into a side's cost, in hundredths of a move."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Charges:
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


# Tuned by self-play of two sides. The networks were trained on top of these values.
SQUARE_CHARGES = Charges(
    outside=5,
    along=113,
    along_squared=310,
    across=32,
    across_squared=180,
    shallow=55,
    trespass=10,
    last_stone=340,
    misfit=10,
)
STAR_CHARGES = Charges(
    outside=5,
    along=108,
    along_squared=240,
    across=26,
    across_squared=190,
    shallow=70,
    trespass=12,
    last_stone=240,
    misfit=3,
)

"""The ten levels: how far each searches, and which human errors it makes."""

from dataclasses import dataclass

from firmware_sim.games.checkers.engine.tablebase import KINGS_ONLY
from firmware_sim.search.levels import Level


@dataclass(frozen=True, slots=True)
class CheckersLevel(Level):
    carelessness: int = 0
    """The chance, in percent, of moving without a look at what can be captured next."""
    known_pieces: int = KINGS_ONLY
    """It knows the endings with up to this many pieces by heart."""


LEVELS = {
    1: CheckersLevel(
        depth=1, noise=150, miss_percent=30, greed=60, carelessness=70, known_pieces=3
    ),
    2: CheckersLevel(
        depth=1, noise=120, miss_percent=30, greed=40, carelessness=32, known_pieces=3
    ),
    3: CheckersLevel(depth=1, noise=75, miss_percent=20, greed=20, carelessness=8, known_pieces=3),
    4: CheckersLevel(depth=2, noise=60, miss_percent=10, carelessness=1, known_pieces=4),
    5: CheckersLevel(nodes=400, noise=40, miss_percent=3),
    6: CheckersLevel(nodes=1_200, noise=22),
    7: CheckersLevel(nodes=5_000, noise=12),
    8: CheckersLevel(nodes=30_000, noise=6),
    9: CheckersLevel(nodes=300_000, noise=3),
    10: CheckersLevel(nodes=5_000_000, noise=2),
}

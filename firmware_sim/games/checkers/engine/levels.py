"""The ten levels: how far each looks, and which human failings it has."""

from dataclasses import dataclass

from firmware_sim.games.checkers.engine.endings import KINGS_ONLY
from firmware_sim.search.levels import Level


@dataclass(frozen=True, slots=True)
class CheckersLevel(Level):
    carelessness: int = 0
    """The chance, in percent, of moving without a look at what can be captured next."""
    known_pieces: int = KINGS_ONLY
    """It knows the endings with up to this many pieces by heart."""


LEVELS = {
    1: CheckersLevel(depth=1, whim=150, oversight=30, greed=60, carelessness=70, known_pieces=3),
    2: CheckersLevel(depth=1, whim=120, oversight=30, greed=40, carelessness=32, known_pieces=3),
    3: CheckersLevel(depth=1, whim=75, oversight=20, greed=20, carelessness=8, known_pieces=3),
    4: CheckersLevel(depth=2, whim=60, oversight=10, carelessness=1, known_pieces=4),
    5: CheckersLevel(nodes=400, whim=40, oversight=3),
    6: CheckersLevel(nodes=1_200, whim=22),
    7: CheckersLevel(nodes=5_000, whim=12),
    8: CheckersLevel(nodes=30_000, whim=6),
    9: CheckersLevel(nodes=300_000, whim=3),
    10: CheckersLevel(nodes=5_000_000, whim=2),
}

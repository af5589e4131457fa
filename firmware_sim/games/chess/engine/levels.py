"""The levels from 4 up: how far each searches, and which human errors it makes.

A weak level evaluates as well as a strong one, so it develops and castles. But it misses moves, its
own and its rival's, and the longer a move the sooner. Levels 1 to 9 are even steps. That leaves a
long one to level 10, which is as strong as five seconds allow.
"""

from itertools import product

import numpy as np

from firmware_sim.games.chess.engine.workspace import SEEN, SEEN_AS_RECAPTURE, UNSEEN
from firmware_sim.jit.structs import Array
from firmware_sim.search.chance import random_words
from firmware_sim.search.levels import Level

_RECAPTURES_MISSED = 1 / 8
"""Whether a man is defended is the first thing that a beginner learns to ask."""

_NODES_FOR_MATING = 3_000


def _length(origin: int, target: int) -> int:
    return max(abs(origin % 8 - target % 8), abs(origin // 8 - target // 8))


_LENGTHS = np.array([_length(*path) for path in product(range(64), repeat=2)])


def blind_spots(level: Level, label: str) -> Array:
    """By origin and target: whether the rival's move is seen. Each square of it may be missed."""
    # Repeated multiplication, unlike a power, gives the same bits on every machine.
    missed = 1 - np.cumprod([1.0] + [1 - level.reply_miss_percent / 100] * 7)[_LENGTHS]
    rolls = random_words(label, len(_LENGTHS)) / 2**63
    spots = [rolls < missed * _RECAPTURES_MISSED, rolls < missed]
    return np.select(spots, [UNSEEN, SEEN_AS_RECAPTURE], SEEN)


def against_bare_king(level: Level) -> Level:
    """Nobody enjoys being chased for fifty moves by a player who cannot mate."""
    return Level(nodes=max(level.nodes or 0, _NODES_FOR_MATING))


# Hints are level 9's, so it makes no deliberate errors.
LEVELS = {
    4: Level(nodes=600, noise=46, miss_percent=2, reply_miss_percent=3.6),
    5: Level(nodes=1_900, noise=30, miss_percent=1, reply_miss_percent=2.6),
    6: Level(nodes=4_600, noise=22, reply_miss_percent=2.2),
    7: Level(nodes=11_500, noise=16, reply_miss_percent=1.6),
    8: Level(nodes=30_000, noise=9, reply_miss_percent=0.8),
    9: Level(nodes=85_000),
    10: Level(nodes=4_500_000),
}

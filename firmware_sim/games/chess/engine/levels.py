"""The ten levels: how far each looks, and which human failings it has.

A weak level judges positions as well as a strong one, so it develops and castles. What it lacks is
sight: it misses moves, its own and its rival's, and the longer a move the sooner. Levels 1
to 9 are even steps. That leaves a long one to level 10, which is as strong as five seconds allow.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from firmware_sim.core.position import Move
from firmware_sim.games.chess.engine.translation import encode_move
from firmware_sim.games.chess.engine.workspace import SEEN, SEEN_AS_RECAPTURE, UNSEEN
from firmware_sim.search.chance import draw
from firmware_sim.search.levels import Level
from firmware_sim.search.records import Array

_RECAPTURES_MISSED = 1 / 8
"""Whether a man is defended is the first thing that a beginner learns to ask."""

_NODES_FOR_MATING = 3_000


def _length(origin: int, target: int) -> int:
    return max(abs(origin % 8 - target % 8), abs(origin // 8 - target // 8))


_LENGTHS = np.array([_length(*path) for path in product(range(64), repeat=2)])


def blind_spots(level: Level, label: str) -> Array:
    """By path: whether the rival's move is seen. The blindness applies to each square of it."""
    # Repeated multiplication, unlike a power, gives the same bits on every machine.
    missed = 1 - np.cumprod([1.0] + [1 - level.blindness / 100] * 7)[_LENGTHS]
    rolls = draw(label, len(_LENGTHS)) / 2**63
    spots = [rolls < missed * _RECAPTURES_MISSED, rolls < missed]
    return np.select(spots, [UNSEEN, SEEN_AS_RECAPTURE], SEEN)


def against_bare_king(level: Level) -> Level:
    """Nobody enjoys being chased for fifty moves by a player who cannot mate."""
    return Level(nodes=max(level.nodes or 0, _NODES_FOR_MATING))


def easily_missed(move: Move) -> Iterator[tuple[Move, int]]:
    """Each square that a move travels after the first is one more chance to miss it."""
    code = encode_move(move)
    return ((move, step) for step in range(1, _length(code & 63, code >> 6 & 63)))


# Hints are level 9's, so it has no failing.
LEVELS = {
    1: Level(nodes=0, whim=150, oversight=42, blindness=72),
    2: Level(nodes=0, whim=115, oversight=18, blindness=29),
    3: Level(nodes=0, whim=68, oversight=3, blindness=6),
    4: Level(nodes=600, whim=46, oversight=2, blindness=3.6),
    5: Level(nodes=1_900, whim=30, oversight=1, blindness=2.6),
    6: Level(nodes=4_600, whim=22, blindness=2.2),
    7: Level(nodes=11_500, whim=16, blindness=1.6),
    8: Level(nodes=30_000, whim=9, blindness=0.8),
    9: Level(nodes=85_000),
    10: Level(nodes=4_500_000),
}

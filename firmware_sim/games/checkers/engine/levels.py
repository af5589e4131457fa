"""The ten levels: how far each searches, and which human errors it makes."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from firmware_sim.core.position import Move, Piece, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.checkers.board import may_head
from firmware_sim.games.checkers.rules import captures
from firmware_sim.search.levels import Level


@dataclass(frozen=True, slots=True)
class PlainLevel(Level):
    carelessness: int = 0
    """The chance, in percent, of moving without a look at what can be captured next."""
    known_pieces: int = 3
    """It probes the tablebase in endings with up to this many pieces."""


def easily_missed(rules: Rules, position: Position, move: Move) -> Iterator[Hashable]:
    """Each jump after the first, each hop backwards, and that to give a piece may be good."""
    for number, hop in enumerate(pairwise(move.path)):
        if number or not may_head(Piece(position.turn), *hop):
            yield hop
    if any(captures(rules.play(position, move))):
        yield move


PLAIN_LEVELS = {
    1: PlainLevel(depth=1, noise=150, miss_percent=30, greed=60, carelessness=70),
    2: PlainLevel(depth=1, noise=120, miss_percent=30, greed=40, carelessness=32),
    3: PlainLevel(depth=1, noise=75, miss_percent=20, greed=20, carelessness=8),
    4: PlainLevel(depth=2, noise=60, miss_percent=10, carelessness=1, known_pieces=4),
}
"""Played by the plain engine."""

LEVELS = {
    5: Level(nodes=400, noise=40, miss_percent=3),
    6: Level(nodes=1_200, noise=22),
    7: Level(nodes=5_000, noise=12),
    8: Level(nodes=30_000, noise=6),
    9: Level(nodes=300_000, noise=3),
    10: Level(nodes=5_000_000, noise=2),
}

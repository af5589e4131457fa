"""The ten levels. They count nodes, not time, so a seed gives the same game on any machine."""

from typing import NamedTuple

from firmware_sim.engine.interface import Limits


class Level(NamedTuple):
    limits: Limits
    whim: int
    """The most that chance adds to a forward move's score, in hundredths of a move."""


LEVELS = {
    1: Level(Limits(depth=1), whim=200),
    2: Level(Limits(depth=1), whim=50),
    3: Level(Limits(depth=3, nodes=5_000), whim=50),
    4: Level(Limits(nodes=15_000), whim=30),
    5: Level(Limits(nodes=50_000), whim=16),
    6: Level(Limits(nodes=200_000), whim=8),
    7: Level(Limits(nodes=1_000_000), whim=6),
    8: Level(Limits(nodes=4_000_000), whim=6),
    9: Level(Limits(nodes=20_000_000), whim=6),
    10: Level(Limits(nodes=80_000_000), whim=6),
}

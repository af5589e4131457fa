"""The ten levels of Four in a row."""

from firmware_sim.search.levels import Level

PLAIN_LEVELS = {
    1: Level(depth=1, noise=200, miss_percent=80),
    2: Level(depth=1, noise=80, miss_percent=45),
    3: Level(depth=2, noise=60, miss_percent=25),
    4: Level(depth=3, noise=40, miss_percent=12),
    5: Level(depth=4, noise=25, miss_percent=4),
}
"""Played by the plain engine."""

LEVELS = {
    6: Level(nodes=3000, noise=15),
    7: Level(nodes=15_000, noise=8),
    8: Level(nodes=100_000, noise=4),
    9: Level(nodes=500_000, noise=3),
    10: Level(nodes=3_000_000, noise=2),
}

"""The ten levels. The low ones have a beginner's failings: greed, and no eye for some moves."""

from firmware_sim.search.levels import Level

PLAIN_LEVELS = {
    1: Level(depth=1, noise=10_000, greed=700, miss_percent=80),
    2: Level(depth=1, noise=3_000, greed=400, miss_percent=55),
    3: Level(depth=1, noise=1_500, greed=190, miss_percent=30),
    4: Level(depth=1, noise=700, greed=70, miss_percent=12),
    5: Level(depth=2, noise=500, greed=35, miss_percent=4),
}
"""Played by the plain engine."""

LEVELS = {
    6: Level(depth=4, noise=380),
    7: Level(nodes=3_000, noise=250),
    8: Level(nodes=25_000, noise=120),
    9: Level(nodes=400_000, noise=50),
    10: Level(nodes=8_000_000, noise=15),
}

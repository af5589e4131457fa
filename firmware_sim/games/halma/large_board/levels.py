"""The ten levels."""

from firmware_sim.search.levels import Level

PLAIN_LEVELS = {
    1: Level(depth=1, noise=1500),
    2: Level(depth=1, noise=300),
    3: Level(depth=1, noise=130),
    4: Level(depth=1, noise=60),
}
"""Played by the plain engine."""

LEVELS = {
    5: Level(nodes=1_500, noise=40),
    6: Level(nodes=8_000, noise=25),
    7: Level(nodes=50_000, noise=15),
    8: Level(nodes=400_000, noise=10),
    9: Level(nodes=4_000_000, noise=8),
    10: Level(nodes=40_000_000, noise=6),
}

"""The ten levels. The low ones have a beginner's failings: greed, and no eye for some moves."""

from firmware_sim.search.levels import Level

LEVELS = {
    1: Level(depth=1, whim=10_000, greed=700, oversight=80),
    2: Level(depth=1, whim=3_000, greed=400, oversight=55),
    3: Level(depth=1, whim=1_500, greed=190, oversight=30),
    4: Level(depth=1, whim=700, greed=70, oversight=12),
    5: Level(depth=2, whim=500, greed=35, oversight=4),
    6: Level(depth=4, whim=380),
    7: Level(nodes=3_000, whim=250),
    8: Level(nodes=25_000, whim=120),
    9: Level(nodes=400_000, whim=50),
    10: Level(nodes=8_000_000, whim=15),
}

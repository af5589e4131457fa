"""The ten levels."""

from firmware_sim.games.halma.large_board.choices import Choices
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import CELL_BITS
from firmware_sim.search import chance
from firmware_sim.search.levels import Level

LEVELS = {
    1: Level(depth=1, whim=1500),
    2: Level(depth=1, whim=200),
    3: Level(depth=2, whim=80),
    4: Level(nodes=10_000, whim=30),
    5: Level(nodes=30_000, whim=16),
    6: Level(nodes=100_000, whim=8),
    7: Level(nodes=400_000, whim=6),
    8: Level(nodes=1_600_000, whim=6),
    9: Level(nodes=7_000_000, whim=6),
    10: Level(nodes=30_000_000, whim=6),
}


def add_whims(field: Field, choices: Choices, whim: int, seed: int) -> None:
    """Favour at random the moves that bring a stone nearer the goal.

    No other move gets a bonus, so a weak level dawdles but does not shuffle.
    """
    count = choices.count
    on_its_way = field.course.host[choices.moves[:count] >> CELL_BITS] != choices.side
    whims = chance.draw(f"{seed} {field.key}", count) % (whim + 1)
    choices.bonuses[:count] = whims * (on_its_way & (choices.gains[:count] > 0))

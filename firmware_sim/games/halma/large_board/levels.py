"""The ten levels. They count nodes, not time, so a seed gives the same game on any machine."""

from typing import NamedTuple

from firmware_sim.games.halma.large_board import chance
from firmware_sim.games.halma.large_board.choices import Choices
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import CELL_BITS
from firmware_sim.search.interface import Limits


class Level(NamedTuple):
    limits: Limits
    whim: int
    """The most that chance adds to a forward move's score, in hundredths of a move."""


LEVELS = {
    1: Level(Limits(depth=1), whim=1500),
    2: Level(Limits(depth=1), whim=200),
    3: Level(Limits(depth=2), whim=80),
    4: Level(Limits(nodes=10_000), whim=30),
    5: Level(Limits(nodes=30_000), whim=16),
    6: Level(Limits(nodes=100_000), whim=8),
    7: Level(Limits(nodes=400_000), whim=6),
    8: Level(Limits(nodes=1_600_000), whim=6),
    9: Level(Limits(nodes=7_000_000), whim=6),
    10: Level(Limits(nodes=30_000_000), whim=6),
}


def add_whims(field: Field, choices: Choices, whim: int, seed: int) -> None:
    """Favour at random the moves that bring a stone nearer the goal.

    No other move gets a bonus, so a weak level dawdles but does not shuffle.
    """
    count = choices.count
    on_its_way = field.course.host[choices.moves[:count] >> CELL_BITS] != choices.side
    whims = chance.draw(f"{seed} {field.key}", count) % (whim + 1)
    choices.bonuses[:count] = whims * (on_its_way & (choices.gains[:count] > 0))

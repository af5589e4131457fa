"""The ten levels."""

from firmware_sim.games.halma.large_board.choices import Choices
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK
from firmware_sim.search import chance
from firmware_sim.search.levels import Level

LEVELS = {
    1: Level(depth=1, whim=1500),
    2: Level(depth=1, whim=300),
    3: Level(depth=1, whim=130),
    4: Level(depth=1, whim=60),
    5: Level(nodes=1_500, whim=40),
    6: Level(nodes=8_000, whim=25),
    7: Level(nodes=50_000, whim=15),
    8: Level(nodes=400_000, whim=10),
    9: Level(nodes=4_000_000, whim=8),
    10: Level(nodes=40_000_000, whim=6),
}


def add_whims(field: Field, choices: Choices, whim: int, seed: int) -> None:
    """Favour at random the moves that bring a stone nearer the goal.

    No other move gets a bonus, so a weak level dawdles but does not shuffle.
    """
    moves, cost = choices.moves[: choices.count], field.course.cost[choices.side]
    origins, targets = moves >> CELL_BITS, moves & CELL_MASK
    on_its_way = (field.course.host[origins] != choices.side) & (cost[targets] < cost[origins])
    whims = chance.draw(f"{seed} {field.key}", choices.count) % (whim + 1)
    choices.bonuses[: choices.count] = whims * on_its_way

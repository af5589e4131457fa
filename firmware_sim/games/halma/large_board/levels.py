"""The ten levels."""

from firmware_sim.games.halma.large_board.board import Board
from firmware_sim.games.halma.large_board.grid import CELL_BITS, CELL_MASK
from firmware_sim.games.halma.large_board.workspace import RootMoves
from firmware_sim.search import chance
from firmware_sim.search.levels import Level

LEVELS = {
    1: Level(depth=1, noise=1500),
    2: Level(depth=1, noise=300),
    3: Level(depth=1, noise=130),
    4: Level(depth=1, noise=60),
    5: Level(nodes=1_500, noise=40),
    6: Level(nodes=8_000, noise=25),
    7: Level(nodes=50_000, noise=15),
    8: Level(nodes=400_000, noise=10),
    9: Level(nodes=4_000_000, noise=8),
    10: Level(nodes=40_000_000, noise=6),
}


def add_noise(board: Board, root: RootMoves, noise: int, seed: int) -> None:
    """Give a random bias to the moves that bring a stone nearer the goal.

    No other move gets one, so a weak level dawdles but does not shuffle.
    """
    moves, cost = root.moves[: root.count], board.variant.cost[root.side]
    origins, targets = moves >> CELL_BITS, moves & CELL_MASK
    on_its_way = (board.variant.host[origins] != root.side) & (cost[targets] < cost[origins])
    noises = chance.random_words(f"{seed} {board.key}", root.count) % (noise + 1)
    root.biases[: root.count] = noises * on_its_way

"""The ten levels: how far each looks, and which human failings it has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from firmware_sim.core.board import Square
from firmware_sim.core.position import Move
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import MOVE_SCORE

_OVERLOOKED = -20 * MOVE_SCORE
_OPENING_MOVES = 2
_OPENING_WHIM = 16
_NODES_WHEN_STUCK = 30_000


@dataclass(frozen=True, slots=True)
class Level:
    nodes: int
    """The first ply is always finished, even if that takes more."""
    whim: int
    """Each move's score is raised by a random amount below this. It also varies the games."""
    oversight: int = 0
    """The chance, in percent, of not seeing a jump, and so no chain that goes on from it."""

    def at_move(self, move_number: int) -> "Level":
        """Every level is a little whimsical in the opening, or the best would play one game."""
        in_opening = move_number <= _OPENING_MOVES
        return replace(self, whim=max(self.whim, _OPENING_WHIM)) if in_opening else self

    def when_stuck(self) -> "Level":
        """One ply may never find the two or three moves that would end the game."""
        return replace(self, nodes=max(self.nodes, _NODES_WHEN_STUCK))

    def biases(self, moves: Iterable[Move], chance: Random) -> Iterator[tuple[Move, int]]:
        """What this level adds to the score of each move."""
        unseen: dict[tuple[Square, Square], bool] = defaultdict(
            lambda: _below(100, chance) < self.oversight
        )
        for move in sorted(moves, key=lambda move: move.path):
            overlooked = any(unseen[hop] for hop in pairwise(move.path) if _is_jump(*hop))
            yield move, _OVERLOOKED if overlooked else _below(self.whim, chance)


def _is_jump(origin: Square, landing: Square) -> bool:
    return landing not in HALMA.board.neighbours[origin]


def _below(limit: int, chance: Random) -> int:
    # Unlike `randrange`, the generator's raw bits are the same in every version of Python.
    return chance.getrandbits(32) % limit


LEVELS = {
    1: Level(nodes=0, whim=90, oversight=60),
    2: Level(nodes=0, whim=75, oversight=44),
    3: Level(nodes=0, whim=60, oversight=27),
    4: Level(nodes=0, whim=45, oversight=12),
    5: Level(nodes=350, whim=32, oversight=3),
    6: Level(nodes=1_200, whim=24),
    7: Level(nodes=8_000, whim=16),
    8: Level(nodes=80_000, whim=10),
    9: Level(nodes=1_500_000, whim=6),
    10: Level(nodes=60_000_000, whim=4),
}
